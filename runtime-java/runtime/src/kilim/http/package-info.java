/**
 * An HTTP/1.1 server, without TLS, in which one task serves each connection. Start with {@link kilim.http.HttpServer}.
 */
package kilim.http;
