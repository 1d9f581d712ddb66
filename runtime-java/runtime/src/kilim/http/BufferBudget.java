package kilim.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.LinkedHashSet;
import java.util.Set;
import kilim.Pausable;
import kilim.PauseReason;
import kilim.Task;

/**
 * Bounds the memory of the requests and responses of many connections. Any thread may use it.
 *
 * <p>A request takes room as its bytes arrive, and waits its turn when there is none. If all the room were held by
 * requests that wait for more, none could end. So one request at a time may go past the bound.
 */
final class BufferBudget {
    private final long limit;

    // Guarded by the monitor. Responses are also read without it, where a stale value only moves the bound a little.
    private final Set<Account> waiting = new LinkedHashSet<>();
    private long requestBytes;
    private volatile long responseBytes;
    private Account overdrawn;

    BufferBudget(long limit) {
        this.limit = limit;
    }

    /** Whether responses that their clients have not taken yet fill the budget alone. */
    boolean isFullOfResponses() {
        return responseBytes >= limit;
    }

    private void wakeFirst() {
        Task<?> first;
        synchronized (this) {
            if (waiting.isEmpty()) {
                return;
            }
            Account account = waiting.iterator().next();
            account.woken = true;
            first = account.task;
        }
        first.resume();
    }

    /** What one connection holds. Its task takes room, and any thread may give it back. */
    final class Account implements PauseReason {
        // Written under the budget's monitor.
        private volatile long request;
        private volatile long response;
        private volatile boolean woken;
        private Task<?> task;

        BufferBudget budget() {
            return BufferBudget.this;
        }

        /** Raises the request's room to {@code bytes}, if that needs no wait. */
        boolean tryHold(long bytes) {
            return bytes <= request || take(bytes, null);
        }

        /** Raises the request's room to {@code bytes}, and returns false if there was none in time. */
        boolean hold(long bytes, long millis) throws Pausable {
            Task<?> self = Task.getCurrentTask();
            long deadline = System.nanoTime() + MILLISECONDS.toNanos(millis);
            try {
                while (!take(bytes, self)) {
                    long left = deadline - System.nanoTime();
                    if (left <= 0) {
                        return false;
                    }
                    Task.pause(this, left);
                }
                return true;
            } finally {
                synchronized (BufferBudget.this) {
                    waiting.remove(this);
                }
                wakeFirst();
            }
        }

        private boolean take(long bytes, Task<?> waiter) {
            synchronized (BufferBudget.this) {
                long more = bytes - request;
                boolean isNext = waiting.isEmpty() || waiting.iterator().next() == this;
                if (overdrawn != this && !(isNext && requestBytes + responseBytes + more <= limit)) {
                    if (overdrawn != null || !isNext) {
                        woken = false;
                        task = waiter;
                        if (waiter != null) {
                            waiting.add(this);
                        }
                        return false;
                    }
                    overdrawn = this;
                }
                requestBytes += more;
                request = bytes;
                return true;
            }
        }

        /** Counts a response, which exists already and so cannot wait. 0 ends it. */
        void holdResponse(long bytes) {
            synchronized (BufferBudget.this) {
                responseBytes += bytes - response;
                response = bytes;
            }
            if (bytes == 0) {
                wakeFirst();
            }
        }

        void release() {
            if (request == 0 && response == 0) {
                return;
            }
            synchronized (BufferBudget.this) {
                requestBytes -= request;
                request = 0;
                responseBytes -= response;
                response = 0;
                overdrawn = overdrawn == this ? null : overdrawn;
                waiting.remove(this);
            }
            wakeFirst();
        }

        @Override
        @SuppressWarnings("rawtypes") // as the interface declares it
        public boolean isValid(Task paused) {
            return !woken;
        }

        @Override
        public String toString() {
            return "memory for a request";
        }
    }
}
