package kilim.internal.save;

import java.io.NotSerializableException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import kilim.internal.frames.PausedStack;

/** Turns a continuation's stack into the stored form: some bytes, and the objects that they refer to. */
public final class StackWriter {
    private static final int NO_VARIABLE = -1;

    private final Object root;
    private final PausedStack pieces;
    private final ByteWriter out = new ByteWriter();
    private final ValueWriter values;
    private final Map<Site, Written> places = new IdentityHashMap<>(8);
    private Class<?> lastClass;
    private Site lastSite;
    private Written lastPlace;
    /** The call that began the piece, unless that is the first. */
    private Site opener;

    /** What is being written: a variable of the last site, or else a part with a title. */
    private int current = NO_VARIABLE;
    private String title;
    /** The index of an object whose holder is wanted, and the answer. */
    private int sought = Integer.MAX_VALUE;
    private String holder;

    /** A place, and the objects of its last frame. Recursion tends to pass the same ones down. */
    private static final class Written {
        final int number;
        final Object[] objects;

        Written(int number, Site site) {
            this.number = number;
            objects = new Object[site.variables.length];
        }
    }

    /** The pieces are null unless the continuation is paused. */
    public StackWriter(Object root, PausedStack pieces) {
        this.root = root;
        this.pieces = pieces;
        values = new ValueWriter(out, root);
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
        out.fixed(Format.MAGIC, Integer.BYTES);
        out.u1(Format.VERSION);
        out.u1((pieces != null ? Format.HAS_STACK : 0) | (snapshot.failure != null ? Format.HAS_FAILURE : 0)
                | (snapshot.hasElement ? Format.HAS_ELEMENT : 0) | (snapshot.isFinished ? Format.IS_FINISHED : 0)
                | (snapshot.outermost != null ? Format.HAS_OUTERMOST : 0));
        try {
            writePart(snapshot.failure != null, snapshot.failure, "the exception that ended ");
            writePart(snapshot.outermost != null, snapshot.outermost, "the generator that is yielding all of ");
            for (int piece = 0; pieces != null && piece < pieces.count(); piece++) {
                writePart(piece > 0, pieces.body(piece), "the body of a segment of ");
                opener = lastSite;
                writePiece(new FrameWalk(pieces, piece));
            }
            writePart(snapshot.hasElement, snapshot.element, "the next element of ");
        } catch (Refusal refusal) {
            throw refusal.into(new NotSerializableException(refusal.of(current())));
        } catch (Fields.Closed unreadable) {
            throw(NotSerializableException) new NotSerializableException(unreadable.getMessage()).initCause(unreadable);
        }
        out.fixed(objects().size(), Integer.BYTES);
        return out.toCheckedArray();
    }

    /** The objects that go with the bytes. */
    public List<Object> objects() {
        return values.objects;
    }

    private void writePiece(FrameWalk walk) throws Refusal, NotSerializableException {
        Frame caller = null;
        for (; walk.step(); caller = walk.frame) {
            if (!walk.isCallee) {
                throw pausedElsewhere(caller);
            }
            writeFrame(walk.frame);
        }
        Leaf leaf = Leaf.reachedBy(walk.link, walk.receiver);
        if (leaf == null) {
            throw pausedElsewhere(caller);
        }
        out.number(leaf.ordinal());
    }

    private NotSerializableException pausedElsewhere(Frame caller) {
        return new NotSerializableException(
                root.getClass().getName() + " is paused in "
                + (caller == null ? "a body that has no frame" : "the call at " + caller.location())
                + ", which cannot be saved. Only a pause in kilim.Fiber's or kilim.Generator's methods can, and not one in "
                + "a wait, in a hand-written twin, in a method reference that is not Serializable, or in a class that an "
                + "older release wove, until you weave it again");
    }

    private void writePart(boolean isPresent, Object value, String itsTitle) throws Refusal {
        if (isPresent) {
            current = NO_VARIABLE;
            title = itsTitle;
            writeReference(value, null);
        }
    }

    private void writeFrame(Frame frame) throws Refusal {
        Site site = frame.site;
        if (site != lastSite) {
            lastPlace = places.get(site);
            lastSite = site;
        }
        out.number(lastPlace == null ? Format.NEW_PLACE : Format.NEW_PLACE + 1 + lastPlace.number);
        if (lastPlace == null) {
            lastPlace = new Written(places.size(), site);
            places.put(site, lastPlace);
            out.text(site.twin.owner == lastClass ? "" : site.twin.owner.getName());
            out.bytes(Place.describe(site));
            lastClass = site.twin.owner;
            values.noteStatics(site, lastPlace.number);
        }
        if (site.hasIterators) {
            values.noteLoops(frame);
        }
        for (int i = 0; i < site.variables.length; i++) {
            current = i;
            if (site.variables[i].isStored) {
                writeVariable(frame, site.variables[i], i);
            }
        }
    }

    private void writeVariable(Frame frame, Variable variable, int index) throws Refusal {
        int kind = variable.value.kind;
        if (kind == Variable.OBJECT) {
            Object value = frame.object(variable);
            if (value != null && value == lastPlace.objects[index]) {
                out.number(Format.SAME);
            } else {
                lastPlace.objects[index] = value;
                writeReference(value, variable);
            }
        } else if (kind == Variable.INT || kind == Variable.LONG) {
            out.signed(frame.number(variable));
        } else {
            out.fixed(frame.number(variable), kind == Variable.DOUBLE ? Double.BYTES : Float.BYTES);
        }
    }

    private void writeReference(Object value, Variable variable) throws Refusal {
        values.write(value, variable);
        if (objects().size() > sought && holder == null) {
            holder = current();
        }
    }

    private String current() {
        Variable variable = current == NO_VARIABLE ? null : lastSite.variables[current];
        if (variable != null && opener != null && lastSite.twin.owner.getName().equals("kilim.Elements")) {
            return "yieldAll at " + opener.location();
        }
        return variable != null ? lastSite.describe(variable) : title + root.getClass().getName();
    }
}
