package kilim.internal.save;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kilim.Continuation;

/**
 * A loop in a continuation, which knows what it is over and how far it has got. It takes the place of the iterator in
 * its frame: see weaver/plan/loops.h.
 *
 * <p>The running iterator is never stepped but by the loop. To see what it would do next, a loop over one of the JDK's
 * collections has a <em>shadow</em>: a second iterator that was made at the same moment. A shadow that may be weakly
 * consistent takes each step with the loop, and any other catches up when it is asked. Another library's iterator gets
 * none, since making one runs its code. There the size and the last element must show that nothing has changed.
 */
public final class Loop implements Iterator<Object> {
    /** Beside the kind of view, in what the weaver says. */
    private static final int REMOVES = 8;
    private static final String CHANGED =
            "has changed under the loop, and a new iterator would not go on as its own does";
    private static final String DIFFERS = "gives other elements to a new iterator than it gave to the loop";

    /** Null until a restored loop has been opened again. */
    private Iterator<?> iterator;
    private View view;
    private byte traversal;
    private boolean removes;
    private boolean isLockstep;
    /** Whether its shadow has thrown, or it has removed an element in a way that no other iterator can follow. */
    private boolean hasFailed;
    private boolean isLost;
    /** The elements behind the iterator, and the last that it gave. That is in hand until it is removed. */
    private int taken;
    private Object last;
    private boolean isInHand;
    /** Null if there is none, or it has been used up. */
    private Iterator<?> shadow;
    /** What {@link #taken} was when the shadow was level. */
    private int mark;
    /** What the size of the source must be, if it has no shadow or may lose that. It is -1 if that is not known. */
    private int size;

    Loop() {}

    /** Returns a loop, or the iterator if that is better left to itself. */
    public static Iterator<?> open(Object source, int how, int from, int to, Iterator<?> iterator) {
        if (iterator == null || iterator instanceof Continuation || !View.fits(source, how & ~REMOVES)) {
            return iterator;
        }
        Loop loop = new Loop();
        loop.start(new View(source, how & ~REMOVES, from, to), iterator, (how & REMOVES) != 0);
        return loop.canFollow() ? loop.follow(0) : iterator;
    }

    /** As {@link #open}, for a view that a map, or anything else with such a method, has given. */
    public static Iterator<?> openView(Object owner, Object view, int how, Iterator<?> iterator) {
        return owner instanceof Map ? open(owner, how, 0, 0, iterator) : open(view, how & REMOVES, 0, 0, iterator);
    }

    /** The program's own iterator. */
    public Iterator<?> iterator() {
        return iterator;
    }

    /** Notes an element that the iterator has given. */
    public void took(Object element) {
        taken++;
        last = element;
        isInHand = true;
        if (isLockstep) {
            stepShadow();
        }
    }

    @Override
    public boolean hasNext() {
        return iterator.hasNext();
    }

    @Override
    public Object next() {
        Object element = iterator.next();
        took(element);
        return element;
    }

    @Override
    public void remove() {
        if (!isInHand && taken > 0) { // a restored iterator has been stepped past others
            throw new IllegalStateException();
        }
        iterator.remove();
        isInHand = false;
        taken--;
        view = view.shortened();
        if (iterator instanceof Reordered && shadow != null || traversal == Traversals.FAIL_FAST) {
            shadow = view.iterator();
        } else if (traversal == Traversals.SNAPSHOT || traversal == Traversals.WEAK) {
            mark--;
        } else if (view.source instanceof List || view.source instanceof Deque) {
            size = size < 0 ? size : size - 1;
            traversal = Traversals.UNKNOWN;
            isLockstep = false;
        } else {
            isLost = true;
        }
    }

    /** The map whose entries it takes, or null. */
    Map<?, ?> map() {
        return view != null && view.kind == View.ENTRIES ? (Map<?, ?>) view.source : null;
    }

    /** Null until a restored loop has been opened again. */
    Object source() {
        return view == null ? null : view.source;
    }

    Object last() {
        return last;
    }

    /** Its frame holds another entry for the same key. */
    void replaceLast(Map.Entry<?, ?> entry) {
        last = entry;
    }

    /** Whether its collection is meant to be changed by others meanwhile. */
    boolean allowsChanges() {
        return traversal >= Traversals.SNAPSHOT && traversal != Traversals.UNKNOWN;
    }

    /** Whether its entries are parts of the map, and a copy of the loop would still have the last. */
    synchronized boolean givesNodes() {
        return traversal == Traversals.FAIL_FAST && isInHand && !failsNext();
    }

    /** Where it is: a {@link Bookmark}, or a {@link Rest} if its collection no longer matters. */
    synchronized Object place() throws Refusal {
        try {
            if (iterator instanceof Failed) {
                return ((Failed) iterator).bookmark;
            }
            if (isLost) {
                throw new Refusal(
                        "has had an element removed by its iterator, and a new one may go on in another order");
            }
            Object place = findPlace();
            boolean hasLast = place instanceof Bookmark && ((Bookmark) place).way != Bookmark.AT_INDEX;
            if (removes && !hasFailed && (place instanceof Rest || isInHand && !hasLast)) {
                throw new Refusal(CHANGED);
            }
            return place;
        } catch (RuntimeException failure) {
            throw new Refusal("cannot be read a second time: " + failure, failure);
        }
    }

    /** Makes a new loop go on from a bookmark. If it throws, it may be called again. */
    void reopen(Bookmark place) throws Refusal {
        if (place.hasFailed()) {
            view = place.view;
            iterator = new Failed(place);
            return;
        }
        try {
            int found = place.view.sourceSize();
            if (found != place.size) {
                throw new Refusal("has " + found + " elements, and had " + place.size);
            }
            reopenAt(place);
        } catch (RuntimeException failure) {
            throw new Refusal("cannot be read: " + failure, failure);
        }
    }

    /**
     * What stands for an entry that it has given: a {@link RestoredEntry} if the map has it still, and otherwise a
     * {@link DetachedEntry}. Null if it is not known to be of this loop's map.
     */
    Map.Entry<Object, Object> describe(Map.Entry<?, ?> entry) {
        Map<?, ?> map = map();
        boolean isNode = traversal == Traversals.FAIL_FAST;
        if (map == null || entry != last && !isNode) {
            return null;
        }
        Object key = entry.getKey();
        if (map instanceof ConcurrentHashMap) {
            return new DetachedEntry(key, entry.getValue(), map);
        }
        boolean isThere = entry == last && givesNodes();
        for (Iterator<? extends Map.Entry<?, ?>> all = map.entrySet().iterator(); !isThere && all.hasNext();) {
            Map.Entry<?, ?> other = all.next();
            isThere = other == entry
                      || !isNode && areSame(other.getKey(), key) && areSame(other.getValue(), entry.getValue());
        }
        if (isThere) {
            return new RestoredEntry(key, entry.getValue(), map);
        }
        if (entry != last) {
            return null;
        }
        if (entry.getClass().getName().startsWith("java.util.Collections$Unmodifiable")) {
            return new AbstractMap.SimpleImmutableEntry<>(key, entry.getValue());
        }
        return isNode ? new DetachedEntry(key, entry.getValue(), null) : null;
    }

    private void start(View over, Iterator<?> running, boolean mayRemove) {
        view = over;
        iterator = running;
        removes = mayRemove;
        traversal =
                (byte) (over.source.getClass().getClassLoader() == null ? Traversals.of(running) : Traversals.UNKNOWN);
    }

    /** Another iterable may never end, or give its elements only once. The program's own iterator may save itself. */
    private boolean canFollow() {
        return traversal != Traversals.UNKNOWN || Traversals.of(iterator) != Traversals.UNKNOWN
                || (view.isOfMap() || view.source instanceof Collection) && !(iterator instanceof Serializable);
    }

    /** The iterator has so many elements behind it. */
    private Loop follow(int index) {
        taken = index;
        mark = index;
        if (traversal == Traversals.UNKNOWN) {
            boolean isCheap =
                    view.source instanceof List
                    || view.source instanceof Serializable && (view.isOfMap() || view.source instanceof Collection);
            size = isCheap ? view.sourceSize() : -1;
        } else if (traversal != Traversals.FIXED) {
            shadow = index == 0 || traversal == Traversals.FAIL_FAST ? view.iterator() : view.iteratorAt(index);
            size = removes && traversal > Traversals.WEAK ? view.sourceSize() : -1;
            isLockstep =
                    traversal > Traversals.SNAPSHOT && !(view.source instanceof List || iterator instanceof Reordered);
        }
        return this;
    }

    private void stepShadow() {
        mark = taken;
        try {
            if (shadow != null && view.identityOf(shadow.next()) != view.identityOf(last) && !view.hasSlots()) {
                shadow = null;
            }
        } catch (RuntimeException outOfStep) { // another thread has come between the two
            shadow = null;
        }
    }

    private Object findPlace() throws Refusal {
        boolean isReordered = iterator instanceof Reordered;
        if ((traversal == Traversals.FAIL_FAST || isReordered && shadow != null) && failsNext() || hasFailed) {
            return placeOfFailure();
        }
        if (traversal == Traversals.UNKNOWN) {
            requireNoChange(isReordered);
        }
        if (isReordered) {
            return ((Reordered) iterator).place(isInHand && !((Reordered) iterator).isLastGone(), removes);
        }
        if (allowsChanges()) {
            return placeOfShadow();
        }
        boolean mayCompute = traversal == Traversals.UNKNOWN && view.source instanceof List;
        return bookmark(isInHand && (removes || !mayCompute), taken);
    }

    private Bookmark bookmark(boolean hasLast, int index) {
        return new Bookmark(
                view, hasLast ? Bookmark.AFTER_ELEMENT : Bookmark.AT_INDEX, index, view.sourceSize(), removes, null);
    }

    /** The shadow of an iterator that fails fast is only asked whether it does. */
    private boolean failsNext() {
        try {
            Iterator<?> fresh = view.iterator();
            if (shadow.hasNext() || view.source instanceof List) {
                shadow.next();
            } else {
                hasFailed = true; // it began with no elements, and will see none
            }
            shadow = fresh;
        } catch (NoSuchElementException empty) {
            return false;
        } catch (ConcurrentModificationException | IndexOutOfBoundsException changed) {
            hasFailed = true;
        }
        return hasFailed;
    }

    /** Those iterators answer {@code hasNext()} from their own fields, and from the size if they are a whole list's. */
    private Object placeOfFailure() {
        if (view.kind == View.ITSELF && view.source instanceof List && view.source instanceof Serializable) {
            boolean isLinked = traversal == Traversals.WRAPPER ? !(view.source instanceof RandomAccess)
                                                               : view.source instanceof LinkedList;
            int way = isLinked ? Bookmark.FAILED_LINKED : Bookmark.FAILED;
            return new Bookmark(view, way, taken, 0, removes, null);
        }
        return new Rest(new Object[0], iterator.hasNext() ? Rest.failure() : null);
    }

    private void requireNoChange(boolean isReordered) throws Refusal {
        if (size >= 0 && size != view.sourceSize()) {
            throw new Refusal(CHANGED);
        }
        if (isReordered || view.source instanceof List) {
            return;
        }
        Iterator<?> second = view.iterator();
        if (second == iterator) {
            throw new Refusal("has one iterator for all who ask");
        }
        Object found = null;
        for (int i = 0; i < taken; i++) {
            if (!second.hasNext()) {
                throw new Refusal(DIFFERS);
            }
            found = second.next();
        }
        boolean endsElsewhere = Traversals.of(iterator) != Traversals.UNKNOWN && iterator.hasNext() != second.hasNext();
        boolean isKnownBySlot = size >= 0 && view.hasSlots();
        if (endsElsewhere || isInHand && !isKnownBySlot && !areSame(view.identityOf(found), view.identityOf(last))) {
            throw new Refusal(DIFFERS);
        }
    }

    /** Uses the shadow up, and makes another if what it had left is how the collection ends. */
    private Object placeOfShadow() throws Refusal {
        Iterator<?> used = shadow;
        shadow = null;
        if (used == null) {
            throw new Refusal(CHANGED);
        }
        List<Object> rest;
        try {
            Object seen = last;
            for (; mark < taken; mark++) {
                seen = used.next();
            }
            if (isInHand && view.identityOf(seen) != view.identityOf(last) && !view.hasSlots()) {
                throw new Refusal(CHANGED);
            }
            rest = contentsOf(used);
        } catch (ConcurrentModificationException | NoSuchElementException changed) {
            hasFailed = changed instanceof ConcurrentModificationException && traversal == Traversals.WRAPPER
                        && (view.source instanceof List || view.source instanceof Set || view.isOfMap());
            if (hasFailed) {
                return placeOfFailure();
            }
            throw new Refusal(CHANGED, changed);
        }
        List<Object> all = wholeOrNull();
        if (all != null && endsWith(all, rest, false)) {
            int width = view.kind == View.ENTRIES ? 2 : 1;
            int index = (all.size() - rest.size()) / width;
            if (hasLostItsPlace(all, index)) {
                throw new Refusal(CHANGED);
            }
            shadow = view.iteratorAt(index);
            boolean isLastThere = index > 0 && isInHand && (all.get((index - 1) * width) == view.identityOf(last));
            return bookmark(isLastThere, index);
        }
        if (traversal != Traversals.SNAPSHOT && !(view.source instanceof List)) { // no list is weakly consistent
            throw new Refusal(CHANGED);
        }
        shadow = rest.iterator();
        return new Rest(rest.toArray(), null);
    }

    /** An EnumMap's iterator does not read ahead, so a new one could meet a key again that the loop has had. */
    private boolean hasLostItsPlace(List<Object> all, int index) {
        Object key = view.identityOf(last);
        boolean mayWrapOne = traversal == Traversals.WRAPPER && view.isOfMap()
                             && (view.kind == View.VALUES ? view.keys().stream().anyMatch(Enum.class ::isInstance)
                                                          : key instanceof Enum);
        if (last == null || !(view.source instanceof EnumMap || mayWrapOne)) {
            return false;
        }
        return !isInHand || (view.kind == View.VALUES ? index < taken : all.stream().noneMatch(each -> each == key));
    }

    /** Null if a list is now too short for the sublist. */
    private List<Object> wholeOrNull() {
        return view.kind == View.SUBLIST && view.to > view.sourceSize() ? null : contentsOf(view.iterator());
    }

    private void reopenAt(Bookmark place) throws Refusal {
        boolean hasLast = place.way == Bookmark.AFTER_ELEMENT;
        int behind = place.behind();
        start(place.view, place.view.iterator(), place.removes);
        if (place.keys != null) {
            List<Object> all = view.keys();
            List<Object> left = Arrays.asList(place.keysLeft());
            behind = endsWith(all, left, view.keepsOrder()) ? all.size() - left.size() : -1;
        }
        if (behind < 0 && view.keepsOrder()) {
            throw new Refusal("does not end with the elements that the loop had yet to take");
        }
        iterator = behind >= 0 ? view.iteratorAt(behind) : new Reordered(place);
        last = hasLast ? iterator.next() : null;
        isInHand = hasLast;
        follow(behind < 0 ? 0 : behind + (hasLast ? 1 : 0));
    }

    /** An entry gives its key and its value, since some iterators have read the next value already. */
    private List<Object> contentsOf(Iterator<?> elements) {
        List<Object> all = new ArrayList<>();
        while (elements.hasNext()) {
            Object next = elements.next();
            all.add(view.identityOf(next));
            if (view.kind == View.ENTRIES) {
                all.add(((Map.Entry<?, ?>) next).getValue());
            }
        }
        return all;
    }

    private static boolean endsWith(List<Object> all, List<Object> rest, boolean mayBeCopies) {
        int start = all.size() - rest.size();
        boolean same = start >= 0;
        for (int i = 0; same && i < rest.size(); i++) {
            same = mayBeCopies ? Objects.equals(all.get(start + i), rest.get(i)) : all.get(start + i) == rest.get(i);
        }
        return same;
    }

    /** Another library may box its elements anew. */
    private boolean areSame(Object a, Object b) {
        return a == b || traversal == Traversals.UNKNOWN && Objects.equals(a, b);
    }

    /** The iterator of a list that had changed under its loop. */
    private static final class Failed implements Iterator<Object> {
        final Bookmark bookmark;

        Failed(Bookmark bookmark) {
            this.bookmark = bookmark;
        }

        @Override
        public boolean hasNext() {
            int size = bookmark.view.sourceSize();
            return bookmark.way == Bookmark.FAILED_LINKED ? bookmark.index < size : bookmark.index != size;
        }

        @Override
        public Object next() {
            throw new ConcurrentModificationException();
        }

        @Override
        public void remove() {
            throw new ConcurrentModificationException();
        }
    }
}
