package kilim.internal.sched;

/** What a pool logs of threads that are held. It is never thrown. Its trace is that of such a thread. */
public final class Warning extends Exception {
    private static final long serialVersionUID = 1L;

    Warning(String message, StackTraceElement[] trace) {
        super(message);
        setStackTrace(trace);
    }

    @Override
    public String toString() {
        return getMessage();
    }
}
