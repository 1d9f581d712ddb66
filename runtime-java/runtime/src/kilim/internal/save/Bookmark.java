package kilim.internal.save;

import java.util.Arrays;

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
    /** Null if the order is the collection's. Otherwise the keys, which the index then counts. */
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
        return keys != null || hasFailed() ? this : new Bookmark(view, way, index, size, removes, Orders.of(view));
    }

    /** How many elements come before the one in hand, or else before the next. */
    int behind() {
        return way == AFTER_ELEMENT ? index - 1 : index;
    }

    /** The key of the element in hand, if any, and those to come. */
    Object[] keysLeft() {
        return Arrays.copyOfRange(keys, behind(), keys.length);
    }

    /** The same place in a copy, which has these keys left, or the same order if they are null. */
    Bookmark in(Object source, Object[] left) {
        return new Bookmark(view.of(source), way, left == null ? index : index - behind(), size, removes, left);
    }
}
