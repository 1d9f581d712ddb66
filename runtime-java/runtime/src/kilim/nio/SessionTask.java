package kilim.nio;

import kilim.Task;

/**
 * The task that serves one accepted connection. Override {@code execute}. However the task ends, its endpoint is
 * closed; to hand the connection to other tasks and return, set {@link #endpoint} to null first.
 */
@SuppressWarnings("rawtypes") // Kilim's API extends the raw Task
public class SessionTask extends Task {
    /** The connection, set before the task starts. */
    public EndPoint endpoint;

    /** Creates a session. The listener gives it an endpoint and starts it. */
    public SessionTask() {}

    /** Closes the connection at once. */
    public void close() {
        EndPoint connection = endpoint;
        if (connection != null) {
            connection.close();
        }
    }

    /** Closes the connection. An override must call this. */
    @Override
    protected void onTaskExit() {
        close();
    }
}
