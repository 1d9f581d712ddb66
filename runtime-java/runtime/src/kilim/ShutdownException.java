package kilim;

/** Exists so that programs which name it compile. The runtime never throws it. */
public class ShutdownException extends Exception {
    private static final long serialVersionUID = 1L;
}
