package kilim;

/**
 * Waiting on a mailbox whose class overrides the {@code get} or {@code put} that takes a listener. No message is handed
 * over: a waiter calls that method, and calls it again each time that it has been told to.
 *
 * <p>Each method takes a message to add, or null to take one. It returns the message, or null if the time ran out.
 */
final class HookedTransfers {
    private HookedTransfers() {}

    static <T> Object await(AbstractMailbox<T> mailbox, T message, long nanos) throws Pausable {
        Task<?> task = Waiter.required("a wait on a mailbox").task();
        long start = Timeout.clockOf(task);
        try {
            while (true) {
                Object result = attempt(mailbox, message, task);
                long left = nanos == Waiter.FOREVER ? nanos : nanos - (Timeout.clockOf(task) - start);
                if (result != null || left <= 0) {
                    return result;
                }
                Task.pause(mailbox, left);
            }
        } finally {
            leave(mailbox, message, task);
        }
    }

    static <T> Object block(AbstractMailbox<T> mailbox, T message, long nanos) {
        long start = System.nanoTime();
        while (true) {
            Waiter waiter = Waiter.forBlockingMethod(mailbox);
            try {
                Object result = attempt(mailbox, message, waiter);
                long left = nanos == Waiter.FOREVER ? nanos : nanos - (System.nanoTime() - start);
                if (result != null || left <= 0) {
                    return result;
                }
                waiter.blockVisibly(mailbox, left);
            } finally {
                leave(mailbox, message, waiter);
            }
        }
    }

    private static <T> Object attempt(AbstractMailbox<T> mailbox, T message, EventSubscriber listener) {
        if (message == null) {
            return mailbox.get(listener);
        }
        return mailbox.put(message, listener) ? message : null;
    }

    private static void leave(AbstractMailbox<?> mailbox, Object message, EventSubscriber listener) {
        if (message == null) {
            mailbox.removeMsgAvailableListener(listener);
        } else {
            mailbox.removeSpaceAvailableListener(listener);
        }
    }
}
