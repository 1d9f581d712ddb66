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
import kilim.ChangedFrame;
import kilim.Generator;
import kilim.Pausable;
import kilim.State;
import kilim.internal.reflect.ClassCache;
import kilim.internal.reflect.Receivers;

/**
 * Turns the stored form into states. It trusts nothing that it reads: each frame must be of the method that the frame
 * before it calls, with the same code, at a call that pauses, and with values of the types that the code has there.
 */
public final class StackReader {
    /** For each class, the digests of its supertypes' names. */
    private static final ClassCache<int[]> SUPERTYPES = new ClassCache<>(StackReader::digestsOfSupertypes);

    private final Object root;
    private final Consumer<ChangedFrame> carryOver;
    private final ByteReader in;
    private final ValueReader values;
    private final List<Place> places = new ArrayList<>();
    private final List<State> states = new ArrayList<>();
    /** The call that the next frame must answer. */
    private Link link;
    private Object receiver;

    private StackReader(Object root, byte[] bytes, Object[] objects, Consumer<ChangedFrame> carryOver) {
        this.root = root;
        this.carryOver = carryOver;
        in = Format.contentsOf(bytes);
        values = new ValueReader(in, root, objects);
    }

    /** Changes nothing of the continuation. */
    public static Snapshot read(Object root, byte[] bytes, Object[] objects, Consumer<ChangedFrame> carryOver)
            throws ObjectStreamException {
        if (objects == null || Format.objectCount(bytes) != objects.length) {
            throw ByteReader.damaged("it has the wrong number of objects");
        }
        return new StackReader(root, bytes, objects, carryOver).readAll();
    }

    private Snapshot readAll() throws ObjectStreamException {
        Snapshot snapshot = new Snapshot();
        int flags = in.u1();
        boolean isMisfit = (flags & ~(Format.HAS_STACK | Format.HAS_FAILURE)) != 0 && !(root instanceof Generator);
        if (isMisfit || (flags & Format.HAS_STACK) != 0 && (flags & Format.HAS_OUTERMOST) != 0) {
            throw ByteReader.damaged("it does not fit " + root.getClass().getName());
        }
        snapshot.isFinished = (flags & Format.IS_FINISHED) != 0;
        snapshot.hasElement = (flags & Format.HAS_ELEMENT) != 0;
        snapshot.failure = (flags & Format.HAS_FAILURE) != 0 ? values.require(Exception.class) : null;
        snapshot.element = snapshot.hasElement ? values.read(Object.class, 0) : null;
        snapshot.outermost = (flags & Format.HAS_OUTERMOST) != 0 ? values.require(Generator.class) : null;
        if ((flags & Format.HAS_STACK) != 0) {
            readPieces(snapshot);
        }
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
            starts[bodies.size()] = states.size();
            bodies.add(body);
            leaf = readPiece(body);
        }
        snapshot.states = states.toArray(new State[0]);
        snapshot.bodies = bodies.toArray();
        snapshot.starts = Arrays.copyOf(starts, bodies.size());
    }

    private Leaf readPiece(Object body) throws ObjectStreamException {
        link = Link.toBody(body);
        receiver = body;
        int code = in.number();
        for (; code >= Format.NEW_PLACE; code = in.number()) {
            Place place = readPlace(code - Format.NEW_PLACE);
            values.readInto(place);
            if (place.twin == null || place.twin != link.knownTarget(receiver)) {
                place.twin = follow(place.className, place.method, place.digest);
            }
            restoreFrame(place, place.twin);
        }
        Leaf leaf = Leaf.numbered(code);
        if (leaf == null) {
            throw ByteReader.damaged("it ends in no known pause");
        }
        follow(leaf.owner.getName(), leaf.method, leaf.digest);
        return leaf;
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
                className.isEmpty() && !places.isEmpty() ? places.get(places.size() - 1).className : className, in);
        places.add(place);
        return place;
    }

    /** The method of that name, if the current call goes there. */
    private Twin follow(String className, String method, int digest) throws InvalidClassException {
        Twin twin = link.knownTarget(receiver);
        if (twin != null && twin.digest == digest && twin.name.equals(method)
                && twin.owner.getName().equals(className)) {
            return twin;
        }
        Class<?> owner = link.findClass(className, receiver);
        twin = owner == null ? null : ClassTable.of(owner).find(method, digest);
        if (twin == null || !link.reaches(twin, receiver)) {
            throw new InvalidClassException(className,
                    "the save is paused in " + className + "." + method
                            + (twin == null ? ", and no woven method has that name and those types now"
                                            : ", but the call from " + link.caller.getName() + " goes elsewhere now"));
        }
        link.learn(receiver, twin);
        return twin;
    }

    private void restoreFrame(Place saved, Twin twin) throws ObjectStreamException {
        Twin.Code code = codeOf(twin);
        Place.Values given = saved.values;
        if (code.hash != saved.hash) {
            given = Migration.carry(saved, code, carryOver);
        } else {
            Site site = code.siteAt(saved.call);
            if (site == null) {
                throw new InvalidClassException(saved.className, saved + " no longer pauses where it was saved");
            }
            if (site != given.site) {
                saved.bind(site);
            }
        }
        Frame frame = new Frame(0, 0);
        frame.twin = twin;
        frame.site = given.site;
        frame.self = link.selfIn(twin, receiver);
        if (code.savesState) {
            frame.state = frame.site.state.create(frame.site.number);
            fill(frame, given);
            states.add(frame.state);
        }
        link = frame.site.link;
        receiver = frame.receiver();
    }

    private static Twin.Code codeOf(Twin twin) throws InvalidClassException {
        String reason = "it no longer pauses, was woven by an older release, or has been through a shrinker";
        try {
            if (twin.code() != null) {
                return twin.code();
            }
        } catch (IllegalStateException closed) {
            reason = closed.getMessage();
        }
        throw new InvalidClassException(twin.owner.getName(), "cannot resume " + twin + ": " + reason);
    }

    private static void fill(Frame frame, Place.Values given) throws InvalidObjectException {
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
                continue;
            }
            Object value = source < 0 ? variable.knownObject(frame.twin.owner, frame.self) : given.objects[source];
            if (!fits(variable, value) || !store(frame, variable, value)) {
                throw new InvalidObjectException(
                        variable + " of " + frame.twin + " cannot hold a " + value.getClass().getName());
            }
        }
    }

    private static boolean store(Frame frame, Variable variable, Object value) {
        try {
            frame.site.state.setObject(frame.state, variable.field, value);
            return true;
        } catch (IllegalArgumentException misfit) {
            return false;
        }
    }

    /** The table has only a digest of the class. What passes by chance fails the cast when the frame resumes. */
    private static boolean fits(Variable variable, Object value) {
        if (value == null || variable.value.classDigest == Variable.ANY_CLASS) {
            return value == null || !variable.isLoop() || value instanceof Iterator;
        }
        return Arrays.binarySearch(SUPERTYPES.get(value.getClass()), variable.value.classDigest) >= 0;
    }

    private static int[] digestsOfSupertypes(Class<?> type) {
        return Receivers.supertypes(type)
                .stream()
                .mapToInt(each -> TableBits.digest(each.getName(), SiteReader.CLASS_DIGEST_BITS))
                .sorted()
                .toArray();
    }
}
