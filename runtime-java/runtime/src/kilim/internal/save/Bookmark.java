package kilim.internal.save;

import java.util.List;

/** Where a loop is, in terms that hold for a copy of its collection too. */
final class Bookmark {
    // How it goes on. Saved stacks hold these.
    /** As a new iterator does after {@link #index} elements. */
    static final int AT_INDEX = 0;
    /** The same, and the last of those is the element in hand. */
    static final int AFTER_ELEMENT = 1;
    /** Its list has changed, so it throws at its next step, unless the list's size is the index by then. */
    static final int FAILED = 2;
    /** The same for a linked list, which also ends if it is shorter. */
    static final int FAILED_LINKED = 3;

    // In the stored form, one byte has the view's kind, the way and two flags.
    static final int KIND_MASK = 7;
    static final int WAY_SHIFT = 3;
    static final int WAY_MASK = 3;
    static final int REMOVES = 32;
    static final int HAS_KEYS = 64;

    final View view;
    final int way;
    final int index;
    /** Of the view's source. */
    final int size;
    final boolean removes;
    /** Null if the order is the collection's. Otherwise the key of the element in hand, if any, and those to come. */
    final Object[] keys;

    Bookmark(View view, int way, int index, int size, boolean removes, Object[] keys) {
        this.view = view;
        this.way = way;
        this.index = index;
        this.size = size;
        this.removes = removes;
        this.keys = keys;
    }

    int flags() {
        return view.kind | way << WAY_SHIFT | (removes ? REMOVES : 0) | (keys != null ? HAS_KEYS : 0);
    }

    boolean hasFailed() {
        return way >= FAILED;
    }

    /** The same place, for a collection that may have another order. */
    Bookmark withKeys() {
        if (keys != null || hasFailed()) {
            return this;
        }
        List<Object> all = view.keys();
        return in(view.source, all.subList(way == AFTER_ELEMENT ? index - 1 : index, all.size()).toArray());
    }

    /** The same place in a copy. */
    Bookmark in(Object source, Object[] itsKeys) {
        return new Bookmark(view.of(source), way, index, size, removes, itsKeys);
    }
}
