package kilim.http;

import java.io.File;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Media types by file name extension. */
public class MimeTypes {
    private static final String UNKNOWN = "text/plain";
    private static final Map<String, String> BY_EXTENSION = new HashMap<>();

    static {
        define("application/atom+xml", "atom");
        define("application/epub+zip", "epub");
        define("application/gzip", "gz", "tgz");
        define("application/java-archive", "jar", "war", "ear");
        define("application/json", "json", "map");
        define("application/manifest+json", "webmanifest");
        define("application/msword", "doc");
        define("application/octet-stream", "bin", "class", "dll", "dmg", "dms", "exe", "iso", "so");
        define("application/pdf", "pdf");
        define("application/pkcs7-mime", "p7c");
        define("application/pkix-cert", "cer");
        define("application/postscript", "ps", "eps");
        define("application/rss+xml", "rss");
        define("application/rtf", "rtf");
        define("application/vnd.ms-excel", "xls");
        define("application/vnd.ms-fontobject", "eot");
        define("application/vnd.ms-powerpoint", "ppt");
        define("application/vnd.oasis.opendocument.spreadsheet", "ods");
        define("application/vnd.oasis.opendocument.text", "odt");
        define("application/vnd.openxmlformats-officedocument.presentationml.presentation", "pptx");
        define("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx");
        define("application/vnd.openxmlformats-officedocument.wordprocessingml.document", "docx");
        define("application/vnd.wap.wmlc", "wmlc");
        define("application/wasm", "wasm");
        define("application/x-7z-compressed", "7z");
        define("application/x-bzip2", "bz2");
        define("application/x-compress", "z");
        define("application/x-dvi", "dvi");
        define("application/x-java-jnlp-file", "jnlp");
        define("application/x-latex", "latex");
        define("application/x-lzh-compressed", "lha", "lzh");
        define("application/x-rpm", "rpm");
        define("application/x-tar", "tar");
        define("application/x-tcl", "tcl");
        define("application/x-tex", "tex");
        define("application/x-x509-ca-cert", "crt", "der");
        define("application/x-xz", "xz");
        define("application/xhtml+xml", "xhtml");
        define("application/xml", "xml", "xsd", "xsl");
        define("application/yaml", "yaml", "yml");
        define("application/zip", "zip");
        define("application/zstd", "zst");
        define("audio/aac", "aac");
        define("audio/basic", "au", "snd");
        define("audio/flac", "flac");
        define("audio/midi", "mid", "midi", "kar", "rmi");
        define("audio/mp4", "m4a");
        define("audio/mpeg", "mp2", "mp3", "mpga");
        define("audio/ogg", "oga", "ogg", "opus");
        define("audio/wav", "wav");
        define("audio/x-aiff", "aif", "aifc", "aiff");
        define("audio/x-pn-realaudio", "ra", "ram");
        define("audio/x-sd2", "sd2");
        define("font/otf", "otf");
        define("font/ttf", "ttf");
        define("font/woff", "woff");
        define("font/woff2", "woff2");
        define("image/avif", "avif");
        define("image/bmp", "bmp");
        define("image/gif", "gif");
        define("image/jpeg", "jpeg", "jpg");
        define("image/png", "png");
        define("image/svg+xml", "svg", "svgz");
        define("image/tiff", "tif", "tiff");
        define("image/vnd.microsoft.icon", "ico");
        define("image/webp", "webp");
        define("image/x-rgb", "rgb");
        define("image/x-xbitmap", "xbm");
        define("image/x-xpixmap", "xpm");
        define("model/vrml", "vrml", "wrl");
        define("text/calendar", "ics");
        define("text/css", "css");
        define("text/csv", "csv");
        define("text/html", "htm", "html");
        define("text/javascript", "js", "mjs");
        define("text/markdown", "md");
        define("text/plain", "log", "txt");
        define("text/sgml", "sgm", "sgml");
        define("text/vnd.wap.wml", "wml");
        define("text/vnd.wap.wmlscript", "wmls");
        define("video/mp4", "mp4");
        define("video/mpeg", "mpe", "mpeg", "mpg");
        define("video/ogg", "ogv");
        define("video/quicktime", "mov", "qt");
        define("video/webm", "webm");
        define("video/x-msvideo", "avi");
        define("video/x-sgi-movie", "movie");
    }

    /** Exists for Kilim's API: every method is static. */
    public MimeTypes() {}

    private static void define(String type, String... extensions) {
        for (String extension : extensions) {
            BY_EXTENSION.put(extension, type);
        }
    }

    /**
     * Returns the media type for a file's extension, in any case.
     *
     * @param file the file, which need not exist
     * @return the type, or {@code text/plain} if the extension is unknown
     */
    public static String mimeType(File file) {
        return mimeType(file.getName());
    }

    /**
     * Returns the media type for a name's extension, in any case.
     *
     * @param name a file name or a path
     * @return the type, or {@code text/plain} if the extension is unknown
     */
    public static String mimeType(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? UNKNOWN : BY_EXTENSION.getOrDefault(name.substring(dot + 1).toLowerCase(Locale.ROOT), UNKNOWN);
    }

    /**
     * Copies the table.
     *
     * @return the media type of each lower-case extension
     */
    public static HashMap<String, String> cloneMap() {
        return new HashMap<>(BY_EXTENSION);
    }
}
