package kilim.internal.save;

import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import kilim.ChangedFrame;
import kilim.Generator;
import kilim.Pausable;
import kilim.State;

/**
 * Turns the stored form into states. It trusts nothing that it reads: each frame must be of the method that the frame
 * before it calls, with the same code, at a call that pauses, and with values of the types that the code has there.
 */
public final class StackReader {
    private final Object root;
    private final Consumer<ChangedFrame> carryOver;
    private final ByteReader in;
    private final int version;
    private final ValueReader values;
    private final List<Place> places = new ArrayList<>();
    private State[] states = new State[8];
    private int depth;
    /** The call that the next frame must answer. */
    private Link link;
    private Object receiver;
    /** Neighbouring values are often alike. */
    private Class<?> lastClass;
    private ClassFacts lastFacts;

    private StackReader(Object root, byte[] bytes, Object[] objects, Consumer<ChangedFrame> carryOver) {
        this.root = root;
        this.carryOver = carryOver;
        in = Format.contentsOf(bytes);
        version = Format.versionOf(bytes);
        values = new ValueReader(in, version, root, objects, places);
    }

    /** Changes nothing of the continuation. */
    public static Snapshot read(Object root, byte[] bytes, Object[] objects, Consumer<ChangedFrame> carryOver)
            throws ObjectStreamException {
        if (objects == null || Format.objectCount(bytes) != objects.length) {
            throw ByteReader.damaged("it has the wrong number of objects");
        }
        try {
            return new StackReader(root, bytes, objects, carryOver).readAll();
        } catch (Fields.Closed closed) {
            throw new InvalidClassException(root.getClass().getName(), closed.getMessage());
        }
    }

    private Snapshot readAll() throws ObjectStreamException {
        Snapshot snapshot = new Snapshot();
        int flags = in.u1();
        boolean isMisfit = (flags & ~(Format.HAS_STACK | Format.HAS_FAILURE | Format.IS_FINISHED)) != 0
                           && !(root instanceof Generator);
        if (isMisfit || (flags & Format.HAS_STACK) != 0 && (flags & (Format.HAS_OUTERMOST | Format.IS_FINISHED)) != 0) {
            throw ByteReader.damaged("it does not fit " + root.getClass().getName());
        }
        snapshot.isFinished = (flags & (Format.IS_FINISHED | Format.HAS_FAILURE)) != 0;
        snapshot.hasElement = (flags & Format.HAS_ELEMENT) != 0;
        snapshot.failure = (flags & Format.HAS_FAILURE) != 0 ? values.require(Exception.class) : null;
        snapshot.element = snapshot.hasElement && version == 1 ? values.read(Object.class, 0) : null;
        snapshot.outermost = (flags & Format.HAS_OUTERMOST) != 0 ? values.require(Generator.class) : null;
        if ((flags & Format.HAS_STACK) != 0) {
            readPieces(snapshot);
        }
        if (snapshot.hasElement && version > 1) {
            snapshot.element = values.read(Object.class, 0);
        }
        snapshot.unfinished = values.unfinished;
        if (!values.isAtEnd()) {
            throw ByteReader.damaged("it goes on after its end");
        }
        return snapshot;
    }

    private void readPieces(Snapshot snapshot) throws ObjectStreamException {
        List<Object> bodies = new ArrayList<>();
        int[] starts = {};
        for (Leaf leaf = readPiece(root); leaf.entersSegment();) {
            Object body =
                    leaf == Leaf.YIELD_ALL ? values.require(Generator.class) : values.require(Pausable.Spawn.class);
            if (body == root || leaf == Leaf.YIELD_ALL && !(root instanceof Generator)) {
                throw ByteReader.damaged("a segment does not fit " + root.getClass().getName());
            }
            starts = bodies.size() < starts.length ? starts : Arrays.copyOf(starts, 2 * starts.length + 1);
            starts[bodies.size()] = depth;
            bodies.add(body);
            leaf = readPiece(body);
        }
        snapshot.states = Arrays.copyOf(states, depth);
        snapshot.bodies = bodies.toArray();
        snapshot.starts = Arrays.copyOf(starts, bodies.size());
    }

    private Leaf readPiece(Object body) throws ObjectStreamException {
        link = Link.toBody(body);
        receiver = body;
        for (Object next = readCallee();;) {
            if (next instanceof Leaf) {
                requireCallOf(((Leaf) next).twin);
                return (Leaf) next;
            }
            Place place = (Place) next;
            if (place.twin == null || !link.goesTo(place.twin, receiver)) {
                place.twin = follow(place);
            }
            values.readInto(place);
            next = readCallee();
            restoreFrame(place, next);
        }
    }

    /** The place of the next frame, or the leaf. */
    private Object readCallee() throws StreamCorruptedException {
        int code = in.number();
        Object callee = code >= Format.NEW_PLACE ? readPlace(code - Format.NEW_PLACE) : Leaf.numbered(code);
        if (callee == null) {
            throw ByteReader.damaged("it ends in no known pause");
        }
        return callee;
    }

    private Place readPlace(int number) throws StreamCorruptedException {
        if (number > places.size()) {
            throw ByteReader.damaged("a frame is of no known place");
        }
        if (number > 0) {
            return places.get(number - 1);
        }
        String className = in.text();
        Place place = new Place(
                className.isEmpty() && !places.isEmpty() ? places.get(places.size() - 1).className : className, in,
                version);
        places.add(place);
        return place;
    }

    /** The place's method, if the current call goes there. */
    private Twin follow(Place place) throws InvalidClassException {
        boolean isOfConstant = receiver instanceof Enum
                               && place.className.matches(
                                       Pattern.quote(((Enum<?>) receiver).getDeclaringClass().getName()) + "\\$[0-9]+");
        // The body of an enum's constant is numbered by its position.
        Class<?> owner = isOfConstant && link.callee.isVirtual() ? receiver.getClass()
                                                                 : link.findClass(place.className, receiver);
        ClassTable table = owner == null ? null : ClassTable.of(owner);
        if (table != null && table.absence != null) {
            throw new InvalidClassException(place.className, "cannot resume " + place + ": " + table.absence);
        }
        Twin twin = table == null ? null : table.find(place.method, place.digest);
        if (table != null && !Link.isOpaque(receiver) && (twin == null || !leadsTo(twin, place))) {
            twin = table.pausing.stream().filter(other -> leadsTo(other, place)).findFirst().orElse(twin);
        }
        if (twin == null) {
            throw new InvalidClassException(place.className,
                    "the save is paused in " + place + ", and no method that pauses has that name and those types now");
        }
        requireCallOf(twin);
        return twin;
    }

    /** Whether the current call goes to a method that has the saved code, or has had it, under whatever name. */
    private boolean leadsTo(Twin twin, Place place) {
        return (twin.isAt(place.hash) || Releases.of(twin.table).find(twin, place.hash) != null)
                && (values.lacksStatic || link.goesTo(twin, receiver));
    }

    private void requireCallOf(Twin twin) throws InvalidClassException {
        if (!values.lacksStatic && !link.goesTo(twin, receiver)) {
            throw new InvalidClassException(
                    twin.owner.getName(), "the save is paused in " + twin + ", but the call from "
                                                  + link.caller.getName() + " goes elsewhere now");
        }
    }

    private void restoreFrame(Place saved, Object callee) throws ObjectStreamException {
        Twin twin = saved.twin;
        Place.Values given = saved.values;
        if (!twin.isAt(saved.hash)) {
            given = Migration.carry(saved, callee instanceof Leaf ? ((Leaf) callee).twin : callee, carryOver);
        } else if (given.site == null || given.site.twin != twin) {
            Site site = twin.siteAt(saved.call);
            if (site == null) {
                throw new InvalidClassException(saved.className, saved + " no longer pauses where it was saved");
            }
            saved.bind(site);
        }
        Site site = given.site;
        State state = given.last == null ? site.state.create(site.number) : State.copyOf(given.last);
        Frame frame = new Frame(site, state, link.selfIn(twin, receiver));
        fill(frame, given);
        given.last = state;
        if (depth == states.length) {
            states = Arrays.copyOf(states, 4 * depth);
        }
        states[depth++] = state;
        link = site.link;
        receiver = frame.receiver();
    }

    private void fill(Frame frame, Place.Values given) throws InvalidObjectException {
        Site site = frame.site;
        for (int i = 0; i < site.variables.length; i++) {
            Variable variable = site.variables[i];
            int source = given.sources[i];
            if (!variable.value.isInField) {
                continue;
            }
            if (variable.value.kind != Variable.OBJECT) {
                long number = source < 0 ? variable.value.number : given.numbers[source];
                site.state.setNumber(frame.state, variable.field, variable.value.kind, number);
            } else if (source < 0) {
                fillObject(frame, variable, variable.knownObject(site.twin.table, frame.self), true);
            } else if (!given.isInLast[source]) {
                fillObject(frame, variable, given.objects[source], given.isRenamed[source]);
                given.isInLast[source] = !(given.objects[source] instanceof RestoredEntry);
            }
        }
    }

    private void fillObject(Frame frame, Variable variable, Object value, boolean isTrusted)
            throws InvalidObjectException {
        if (!(isTrusted || value == null || fits(variable, value)) || !store(frame, variable, value)) {
            throw new InvalidObjectException(
                    variable + " of " + frame.site.twin + " cannot hold a " + value.getClass().getName());
        }
    }

    private boolean fits(Variable variable, Object value) {
        if (variable.value.classDigest == Variable.ANY_CLASS) {
            return variable.value.origin != Variable.Origin.LOOP || value instanceof Iterator;
        }
        if (value.getClass() != lastClass) {
            lastFacts = ClassFacts.of(value);
            lastClass = value.getClass();
        }
        return lastFacts.fits(variable) || value instanceof RestoredEntry && version > 1;
    }

    private boolean store(Frame frame, Variable variable, Object value) {
        try {
            if (value instanceof RestoredEntry) {
                values.unfinished().store(frame.site.state, frame.state, variable.field, (RestoredEntry) value);
            } else {
                frame.site.state.setObject(frame.state, variable.field, value);
            }
            return true;
        } catch (IllegalArgumentException misfit) {
            return false;
        }
    }
}
