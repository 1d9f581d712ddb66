package kilim.internal.save;

import java.util.ArrayList;
import java.util.Iterator;
import kilim.internal.reflect.WeakTable;

/**
 * How each of the JDK's iterators behaves when its collection changes. Running loops ask, so this has no enum and no
 * lambda to load.
 */
final class Traversals {
    /** Elements cannot come or go. */
    static final int FIXED = 0;
    /** If one does, it throws at its next step. */
    static final int FAIL_FAST = 1;
    /** It goes on with the elements that there were. */
    static final int SNAPSHOT = 2;
    /** What it sees depends on where it was when the change came. */
    static final int WEAK = 3;
    /** The same, and its own removals move other elements. */
    static final int SHIFTING = 4;
    /** It passes each call on to another, which may be of any kind. */
    static final int WRAPPER = 5;
    /** It is not of one of the JDK's collections. */
    static final int UNKNOWN = 6;

    /** For each of the kinds above, the classes of {@code java.util} whose inner iterators are of it. */
    private static final String[] OWNERS = {" Arrays ImmutableCollections ",
            " ArrayList AbstractList LinkedList Vector HashMap LinkedHashMap TreeMap Hashtable ",
            " RegularEnumSet concurrent.CopyOnWriteArrayList concurrent.PriorityBlockingQueue concurrent.DelayQueue ",
            " EnumMap JumboEnumSet concurrent.ConcurrentHashMap"
                    + " concurrent.ConcurrentSkipListMap concurrent.ConcurrentLinkedQueue"
                    + " concurrent.ConcurrentLinkedDeque concurrent.LinkedBlockingQueue concurrent.LinkedBlockingDeque"
                    + " concurrent.ArrayBlockingQueue concurrent.LinkedTransferQueue ",
            " ArrayDeque PriorityQueue IdentityHashMap WeakHashMap ", " Collections AbstractMap ReverseOrderListView "};
    private static final String PACKAGE = "java.util.";
    private static final Class<?> COMMONEST = new ArrayList<>().iterator().getClass();
    private static final WeakTable<Class<?>, Integer> KNOWN = new WeakTable<>();

    private Traversals() {}

    static int of(Iterator<?> iterator) {
        Class<?> type = iterator.getClass();
        if (type == COMMONEST) {
            return FAIL_FAST;
        }
        Integer known = KNOWN.find(type, type.hashCode());
        return known != null ? known : KNOWN.add(type, type.hashCode(), byName(type.getName()));
    }

    private static int byName(String name) {
        int end = name.indexOf('$');
        String owner = name.startsWith(PACKAGE) && end > 0 ? name.substring(PACKAGE.length(), end) : "?";
        int kind = FIXED;
        while (kind < UNKNOWN && !OWNERS[kind].contains(" " + owner + " ")) {
            kind++;
        }
        return kind;
    }
}
