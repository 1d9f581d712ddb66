package kilim.internal.wait;

import java.util.IdentityHashMap;
import java.util.Map;
import kilim.EventSubscriber;

/**
 * One-shot listeners in order of arrival, each at most once. Every operation takes constant time, and only adding one
 * allocates. Null stands for none. Its owner's lock guards it.
 */
final class Listeners {
    /** Up to this many are searched without an index. */
    private static final int SHORT_LIST = 8;

    private Node first;
    private Node last;
    private int size;
    private Map<EventSubscriber, Node> index;

    private static final class Node {
        final EventSubscriber listener;
        Node previous;
        Node next;

        Node(EventSubscriber listener) {
            this.listener = listener;
        }
    }

    private Listeners() {}

    /** Adds a listener, unless it is null or there already, and returns the list. */
    static Listeners add(Listeners list, EventSubscriber listener) {
        if (listener == null || has(list, listener)) {
            return list;
        }
        Listeners result = list == null ? new Listeners() : list;
        result.append(new Node(listener));
        return result;
    }

    static void remove(Listeners list, EventSubscriber listener) {
        Node node = list == null ? null : list.find(listener);
        if (node != null) {
            list.unlink(node);
        }
    }

    /** Removes and returns the oldest, or returns null. */
    static EventSubscriber poll(Listeners list) {
        Node node = list == null ? null : list.first;
        if (node == null) {
            return null;
        }
        list.unlink(node);
        return node.listener;
    }

    static boolean has(Listeners list, EventSubscriber listener) {
        return list != null && list.find(listener) != null;
    }

    static int count(Listeners list) {
        return list == null ? 0 : list.size;
    }

    private Node find(EventSubscriber listener) {
        if (index != null) {
            return index.get(listener);
        }
        Node node = first;
        while (node != null && node.listener != listener) {
            node = node.next;
        }
        return node;
    }

    private void append(Node node) {
        if (index == null && size == SHORT_LIST) {
            Map<EventSubscriber, Node> made = new IdentityHashMap<>();
            for (Node each = first; each != null; each = each.next) {
                made.put(each.listener, each);
            }
            index = made;
        }
        if (index != null) {
            index.put(node.listener, node);
        }
        node.previous = last;
        if (last == null) {
            first = node;
        } else {
            last.next = node;
        }
        last = node;
        size++;
    }

    private void unlink(Node node) {
        if (index != null) {
            index.remove(node.listener);
        }
        if (node.previous == null) {
            first = node.next;
        } else {
            node.previous.next = node.next;
        }
        if (node.next == null) {
            last = node.previous;
        } else {
            node.next.previous = node.previous;
        }
        if (--size == 0) {
            index = null;
        }
    }
}
