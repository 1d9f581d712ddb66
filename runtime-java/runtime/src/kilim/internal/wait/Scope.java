package kilim.internal.wait;

/**
 * The side of a {@code TaskScope} that faces its owner: the wait for its children, and the failure that it may owe. The
 * monitor of the owner's extras guards the fields.
 */
public abstract class Scope extends Gate {
    /** Who opened it. */
    protected final Strand owner;

    /** The innermost {@code Task.uncancellable} that it was opened in, or null. */
    private final Deadline shield;
    private volatile Scope outer;
    /** A failure that is to end the owner's current or next wait, or null. */
    private volatile Throwable owed;
    /** Whether the owner is in a method that will throw the failure itself. */
    private volatile boolean isAttended;
    private boolean isThrown;

    /** Creates a scope of the calling strand. */
    protected Scope() {
        owner = Strands.current();
        shield = Deadline.shieldOf(owner.ownExtras());
    }

    /** The innermost scope that a strand has open, or null. */
    public static Scope innermost(Strand strand) {
        Extras extras = strand.extras;
        return extras == null ? null : extras.scope;
    }

    /** The next one out, or null. */
    public final Scope outer() {
        return outer;
    }

    /** Whether cancelling the owner leaves its children alone. */
    public final boolean isShielded() {
        return shield != null;
    }

    /** Makes it the owner's innermost. */
    public final void open() {
        synchronized (owner.extras) {
            outer = owner.extras.scope;
            owner.extras.scope = this;
        }
    }

    /** Takes it off the owner's list. */
    public final void close() {
        Extras extras = owner.extras;
        synchronized (extras) {
            if (extras.scope == this) {
                extras.scope = outer;
            }
            for (Scope inner = extras.scope; inner != null && inner != outer; inner = inner.outer) {
                inner.outer = inner.outer == this ? outer : inner.outer;
            }
        }
    }

    /** The first child has failed. */
    public final void fail(Throwable failure) {
        boolean woken;
        synchronized (owner.extras) {
            owed = failure;
            woken = isDue(Deadline.shieldOf(owner.extras)) && Phases.signal(owner, Phases.FAILURE_PENDING);
        }
        if (woken) {
            Slices.requeue(owner);
        }
    }

    /** The owner enters or leaves a method that waits for the children and then throws the failure itself. */
    public final void attend(boolean attends) {
        isAttended = attends;
        if (owed != null) { // both are volatile, so this sees the failure or the failure sees this
            synchronized (owner.extras) {
                review(owner);
            }
        }
    }

    /** Notes that the failure is being thrown, and returns false if it had been. */
    public final boolean markThrown() {
        synchronized (owner.extras) {
            boolean first = !isThrown;
            isThrown = true;
            review(owner);
            return first;
        }
    }

    /** Returns the failure that is due to a strand and notes it as thrown, or returns null. */
    static Throwable takeFailure(Strand strand) {
        synchronized (strand.extras) {
            Scope due = firstDue(strand.extras);
            if (due == null) {
                review(strand);
                return null;
            }
            due.markThrown();
            return due.owed;
        }
    }

    /** Makes the strand's flag say whether a failure is due. It needs the monitor, and the strand to be running. */
    static void review(Strand strand) {
        boolean isDue = firstDue(strand.extras) != null;
        if (isDue != Phases.has(strand, Phases.FAILURE_PENDING)) {
            Phases.change(strand, Phases.FAILURE_PENDING, isDue ? Phases.FAILURE_PENDING : 0);
        }
    }

    private static Scope firstDue(Extras extras) {
        Scope scope = extras.scope;
        Deadline shield = scope == null ? null : Deadline.shieldOf(extras);
        while (scope != null && !scope.isDue(shield)) {
            scope = scope.outer;
        }
        return scope;
    }

    private boolean isDue(Deadline currentShield) {
        return owed != null && !isThrown && !isAttended && (currentShield == null || currentShield == shield);
    }
}
