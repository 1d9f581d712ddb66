import kilim.Pausable;

/** A monitor belongs to a thread, and a paused stack may resume on another. */
public class UnderMonitors {
    static void pausing() throws Pausable {
        return;
    }

    synchronized void method() throws Pausable {
        pausing();
        // ^ error: 'UnderMonitors.method()' calls the pausable 'UnderMonitors.pausing()' while it holds a monitor
        // ^ note: the method is synchronized, and a monitor stays with the thread when a method pauses
        // ^ help: move the call out of the synchronized code, or use a lock that a task can hold
    }

    void block(Object lock) throws Pausable {
        pausing();
        synchronized (lock) {
            // ^ note: the block is synchronized, and a monitor stays with the thread when a method pauses
            pausing();
            // ^ error: 'UnderMonitors.block(Object)' calls the pausable 'UnderMonitors.pausing()' while it holds a
            // monitor
            // ^ help: move the call out of the synchronized code, or use a lock that a task can hold
        }
        pausing();
    }

    void afterInnerBlock(Object lock) throws Pausable {
        synchronized (this) {
            synchronized (lock) {
                // ^ note: the block is synchronized, and a monitor stays with the thread when a method pauses
                lock.notify();
            }
            pausing();
            // ^ error: 'UnderMonitors.afterInnerBlock(Object)' calls the pausable 'UnderMonitors.pausing()' while it
            // holds a monitor
            // ^ help: move the call out of the synchronized code, or use a lock that a task can hold
        }
    }

    void inHandler(Object lock) throws Pausable {
        synchronized (lock) {
            // ^ note: the block is synchronized, and a monitor stays with the thread when a method pauses
            try {
                lock.wait();
            } catch (InterruptedException e) {
                pausing();
                // ^ error: 'UnderMonitors.inHandler(Object)' calls the pausable 'UnderMonitors.pausing()' while it
                // holds a monitor
                // ^ help: move the call out of the synchronized code, or use a lock that a task can hold
            }
        }
    }
}
