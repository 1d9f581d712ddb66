package kilim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A task that ends when all its members have. Joining it starts it; the members are started by their creator.
 * Any thread may add members until the group ends. Cancelling the group leaves them running.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Kilim's signatures
public class TaskGroup extends Task {
    /** One message for each member, in the order in which they ended. It is also the group's result. */
    public List<ExitMsg> results = Collections.synchronizedList(new ArrayList<>());

    private final Mailbox exits = new Mailbox();
    /** Guards itself and {@link #closed}. */
    private final Set<Task> members = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean closed;
    private int collected;

    /** Creates an empty group. */
    public TaskGroup() {}

    /**
     * Adds a member without starting it. Adding it again does nothing.
     *
     * @throws IllegalStateException if the group has ended
     */
    public void add(Task member) {
        synchronized (members) {
            if (closed) {
                throw new IllegalStateException("the group has ended");
            }
            if (!members.add(Objects.requireNonNull(member, "member"))) {
                return;
            }
        }
        member.informOnExit(exits);
    }

    @Override
    public void execute() throws Pausable {
        while (!tryClose()) {
            results.add((ExitMsg) exits.get());
            collected++;
        }
        setValue(results);
    }

    @Override
    public ExitMsg join() throws Pausable {
        start();
        return super.join();
    }

    @Override
    public ExitMsg joinb() {
        start();
        return super.joinb();
    }

    private boolean tryClose() {
        synchronized (members) {
            closed = collected == members.size();
            return closed;
        }
    }
}
