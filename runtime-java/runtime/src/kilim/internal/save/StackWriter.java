package kilim.internal.save;

import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.Trace;

/** Turns a continuation's stack into the stored form: some bytes, and the objects that they refer to. */
public final class StackWriter {
    private final Object root;
    private final PausedStack pieces;
    private final ByteWriter out = new ByteWriter();
    private final List<Object> objects = new ArrayList<>();
    private final List<List<Frame>> frames = new ArrayList<>();
    private final Map<Site, Integer> places = new IdentityHashMap<>(8);
    private Class<?> lastClass;
    private Map<Object, Integer> entries;
    private MapFinder maps;

    /** Where the writing is. Both are null outside the frames, and the variable is for a segment's body. */
    private Frame frame;
    private Variable variable;
    /** The index of an object whose holder is wanted, and the answer. */
    private int sought = -1;
    private String holder;

    /** The pieces are null unless the continuation is paused. */
    public StackWriter(Object root, PausedStack pieces) {
        this.root = root;
        this.pieces = pieces;
    }

    /** Says what holds the object that has this index in the continuation's stored form, and where. */
    public static String holderOf(int index, Object root, PausedStack pieces, Snapshot snapshot)
            throws NotSerializableException {
        StackWriter again = new StackWriter(root, pieces);
        again.sought = index;
        again.write(snapshot);
        return again.holder;
    }

    /** May be called once. */
    public byte[] write(Snapshot snapshot) throws NotSerializableException {
        for (int piece = 0; pieces != null && piece < pieces.count(); piece++) {
            frames.add(framesOf(piece));
        }
        out.fixed(Format.MAGIC, Integer.BYTES);
        out.u1(Format.VERSION);
        out.u1((pieces != null ? Format.HAS_STACK : 0) | (snapshot.failure != null ? Format.HAS_FAILURE : 0)
                | (snapshot.hasElement ? Format.HAS_ELEMENT : 0) | (snapshot.isFinished ? Format.IS_FINISHED : 0)
                | (snapshot.outermost != null ? Format.HAS_OUTERMOST : 0));
        writePart(snapshot.failure != null, snapshot.failure, "the exception that ended ");
        writePart(snapshot.hasElement, snapshot.element, "the next element of ");
        writePart(snapshot.outermost != null, snapshot.outermost, "the generator that is yielding all of ");
        for (int piece = 0; piece < frames.size(); piece++) {
            if (piece > 0) {
                variable = null;
                writeReference(pieces.body(piece), 0);
            }
            frames.get(piece).forEach(this::writeFrame);
        }
        out.fixed(objects.size(), Integer.BYTES);
        return out.toCheckedArray();
    }

    /** The objects that go with the bytes. */
    public List<Object> objects() {
        return objects;
    }

    /** The frames as far as the leaf, which is the last. */
    private List<Frame> framesOf(int piece) throws NotSerializableException {
        try {
            List<Frame> all = FrameWalk.of(pieces, piece);
            int states = 0;
            int last = 0;
            for (; last < all.size() - 1 && all.get(last).site != null; last++) {
                states += all.get(last).state == null ? 0 : 1;
            }
            Frame end = all.get(last);
            if (end.twin == null || end.twin.leaf == null || states != pieces.start(piece + 1) - pieces.start(piece)) {
                throw new NotSerializableException(whyUnknown(end.location(pieces)));
            }
            return all.subList(0, last + 1);
        } catch (IllegalStateException closed) {
            throw(NotSerializableException) new NotSerializableException(closed.getMessage()).initCause(closed);
        }
    }

    private String whyUnknown(StackTraceElement location) {
        return root.getClass().getName() + " is paused in " + location
                + (Trace.isRuntime(location)
                                ? ", and only a pause in yield(), pause() or a segment can be saved"
                                : ", which has no table to save it by. Weave it with this release, from unwoven classes, "
                                          + "and keep a shrinker from changing it. A hand-written twin cannot be saved");
    }

    private void writePart(boolean isPresent, Object value, String title) {
        if (isPresent) {
            boolean wasFound = holder != null;
            writeReference(value, 0);
            holder = holder != null && !wasFound ? title + root.getClass().getName() : holder;
        }
    }

    private void writeFrame(Frame next) {
        if (next.site == null) {
            out.number(next.twin.leaf.ordinal());
            return;
        }
        frame = next;
        Integer known = places.putIfAbsent(frame.site, places.size());
        out.number(known == null ? Format.NEW_PLACE : Format.NEW_PLACE + 1 + known);
        if (known == null) {
            out.text(frame.twin.owner == lastClass ? "" : frame.twin.owner.getName());
            out.bytes(Place.describe(frame.twin, frame.site));
            lastClass = frame.twin.owner;
        }
        for (Variable each : frame.site.variables) {
            if (Place.isStored(each)) {
                variable = each;
                writeVariable();
            }
        }
    }

    private void writeVariable() {
        int kind = variable.value.kind;
        if (kind == Variable.OBJECT) {
            Object value = frame.object(variable);
            boolean drains = Remainder.canReplace(variable, value) && !Remainder.savesItself(value);
            writeReference(drains ? Remainder.replace(frame, variable) : value, 0);
        } else if (kind == Variable.INT || kind == Variable.LONG) {
            out.signed(frame.number(variable));
        } else {
            out.fixed(frame.number(variable), kind == Variable.DOUBLE ? Double.BYTES : Float.BYTES);
        }
    }

    private void writeReference(Object value, int nesting) {
        if (value == null || value == root) {
            out.number(value == null ? Format.NULL : Format.ROOT);
        } else if (value instanceof Remainder) {
            List<Object> elements = ((Remainder) value).elements();
            out.number(Format.LOOP);
            out.number(elements.size());
            elements.forEach(element -> writeReference(element, nesting + 1));
            writeReference(((Remainder) value).failure, nesting + 1);
        } else if (needsStandIn(value) && nesting < Format.MAX_NESTING) {
            writeEntry((Map.Entry<?, ?>) value, nesting + 1);
        } else {
            if (objects.size() == sought) {
                holder = frame == null ? "" : currentHolder() + " at " + frame.location(pieces);
            }
            out.number(Format.OBJECT);
            objects.add(value);
        }
    }

    private String currentHolder() {
        if (variable == null) {
            return "the body of a segment";
        }
        Variable[] all = frame.site.variables;
        return frame.site.savesReceiver() && variable == all[all.length - 1] ? "the receiver of the call"
                                                                             : variable.toString();
    }

    private static boolean needsStandIn(Object value) {
        return !(value instanceof Serializable) && value instanceof Map.Entry
                && (value instanceof RestoredEntry || Fields.isOfJdk(value.getClass()));
    }

    private void writeEntry(Map.Entry<?, ?> entry, int nesting) {
        entries = entries == null ? new IdentityHashMap<>() : entries;
        Integer known = entries.get(entry);
        out.number(known == null ? Format.ENTRY : Format.ENTRY + 1 + known);
        if (known == null) {
            writeReference(entry.getKey(), nesting);
            writeReference(entry.getValue(), nesting);
            writeReference(entry instanceof RestoredEntry ? ((RestoredEntry) entry).map() : mapOf(entry), nesting);
            entries.put(entry, entries.size());
        }
    }

    private Map<?, ?> mapOf(Map.Entry<?, ?> entry) {
        if (maps == null) {
            maps = new MapFinder();
            maps.add(root);
            for (int piece = 0; piece < frames.size(); piece++) {
                maps.add(pieces.body(piece));
                frames.get(piece).forEach(this::offerObjects);
            }
        }
        return maps.ownerOf(entry);
    }

    private void offerObjects(Frame holding) {
        for (int i = 0; holding.site != null && i < holding.site.variables.length; i++) {
            Variable each = holding.site.variables[i];
            if (each.value.kind == Variable.OBJECT && each.value.isInField) {
                maps.add(holding.object(each));
            }
        }
    }
}
