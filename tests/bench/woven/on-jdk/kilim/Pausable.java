package kilim;

/** This folder holds as much of the API as the rows use, on the JDK's own continuations. Nothing is woven for it. */
public class Pausable extends Exception {
    private static final long serialVersionUID = 1L;
}
