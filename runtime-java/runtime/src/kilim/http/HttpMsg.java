package kilim.http;

/** The common type of {@link HttpRequest} and {@link HttpResponse}. One task may use a message at a time. */
public class HttpMsg {
    /** A message that is reused lets go of a buffer larger than this, so that an idle connection stays small. */
    static final int MAX_KEPT_BYTES = 4 * 1024;

    /** Creates a message. */
    public HttpMsg() {}
}
