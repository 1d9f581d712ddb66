package kilim.nio;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A selector's listeners and the open connections that they accepted. Any thread may use it. */
final class Admissions {
    // Guarded by the monitor.
    private final Set<Watch> connections = new HashSet<>();
    private final List<Listener> listeners = new ArrayList<>();
    private int maxConnections = Integer.MAX_VALUE;

    /** Set once, under the monitor. */
    private volatile boolean draining;

    boolean isDraining() {
        return draining;
    }

    synchronized boolean isFull() {
        return connections.size() >= maxConnections;
    }

    synchronized void setMaxConnections(int count) {
        maxConnections = count;
    }

    synchronized void add(Listener listener) {
        listeners.add(listener);
    }

    synchronized void remove(Listener listener) {
        listeners.remove(listener);
        notifyAll();
    }

    synchronized void add(Watch connection) {
        connection.admissions = this;
        connections.add(connection);
    }

    synchronized void remove(Watch connection) {
        if (connections.remove(connection) && draining && connections.isEmpty()) {
            notifyAll();
        }
    }

    /** Ends the listeners and the idle waits, and returns whether every connection closed in time. */
    boolean drain(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        List<Watch> watches;
        synchronized (this) {
            draining = true;
            watches = new ArrayList<>(connections);
            for (Listener listener : listeners) {
                watches.add(listener.watch);
            }
        }
        for (Watch watch : watches) {
            watch.endIdleWait();
        }
        synchronized (this) {
            while (!connections.isEmpty() || !listeners.isEmpty()) {
                long left = nanos - (System.nanoTime() - start);
                if (left <= 0) {
                    return connections.isEmpty();
                }
                NANOSECONDS.timedWait(this, left);
            }
            return true;
        }
    }
}
