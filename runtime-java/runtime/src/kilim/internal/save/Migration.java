package kilim.internal.save;

import java.io.InvalidClassException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import kilim.ChangedFrame;

/** Carries a saved frame over to a method whose code has changed, as the record or the continuation directs. */
final class Migration implements ChangedFrame {
    private static final int NO_SOURCE = -1;

    private final Place saved;
    private final Object callee;
    /** What the record says of its pause, or null. */
    private final Releases.Pause recorded;
    private final Map<String, Object> variables = new LinkedHashMap<>();
    /** The positions of the saved values that have no name: locals, and then the operand stack. */
    private final Queue<Integer> unnamed = new ArrayDeque<>();
    private int chosenCall;

    private Migration(Place saved, Object callee) {
        this.saved = saved;
        this.callee = callee;
        Map<Integer, Releases.Pause> pauses = Releases.of(saved.twin.table).find(saved.twin, saved.hash);
        recorded = pauses == null ? null : pauses.get(saved.call);
        for (int i = 0; i < saved.names.length; i++) {
            if (saved.names[i].isEmpty()) {
                unnamed.add(i);
            } else {
                variables.put(saved.names[i], boxed(i));
            }
        }
        if (recorded != null) {
            takeNewNames();
        }
    }

    /** A name of today's code stands for the value that the record gives it, or for none. */
    private void takeNewNames() {
        Map<String, Object> renamed = new LinkedHashMap<>();
        for (Variable variable : saved.twin.siteAt(recorded.call).variables) {
            int source = variable.isKnown() || variable.value.name == null ? NO_SOURCE : sourceOf(variable);
            if (source != NO_SOURCE) {
                renamed.put(variable.value.name, boxed(source));
                variables.remove(saved.names[source]);
            }
        }
        variables.putAll(renamed);
    }

    /** The position of the saved value that the record gives the variable. */
    private int sourceOf(Variable variable) {
        int place = recorded.sources.getOrDefault(variable.place, variable.place);
        int source = saved.places.length - 1;
        while (source != NO_SOURCE && saved.places[source] != place) {
            source--;
        }
        return source;
    }

    /** The callee gives its name as its text. */
    static Place.Values carry(Place saved, Object callee, Consumer<ChangedFrame> director)
            throws InvalidClassException {
        Migration migration = new Migration(saved, callee);
        director.accept(migration);
        boolean followsRecord =
                migration.recorded != null && (migration.chosenCall == 0 || migration.chosenCall == saved.occurrence);
        return migration.valuesFor(
                followsRecord ? saved.twin.siteAt(migration.recorded.call) : migration.chosenSite(), followsRecord);
    }

    private Site chosenSite() throws InvalidClassException {
        if (chosenCall == 0) {
            throw refusal("No record of releases carries that pause, and Continuation.carryOver has not accepted it");
        }
        Site[] calls = Arrays.stream(saved.twin.sites)
                               .filter(site -> site.link.callee.digest == saved.calleeDigest)
                               .toArray(Site[] ::new);
        boolean isForm1 = saved.exit == Place.UNKNOWN;
        int occurrence = !isForm1 ? chosenCall : chosenCall <= calls.length ? calls[chosenCall - 1].occurrence : 0;
        Site[] copies = Arrays.stream(calls).filter(site -> site.occurrence == occurrence).toArray(Site[] ::new);
        if (copies.length == 0) {
            throw refusal("It now makes the call that it is paused in fewer than " + chosenCall + " times");
        }
        Site[] fitting = Arrays.stream(copies)
                                 .filter(site
                                         -> isForm1 ? copies.length == 1 || unnamedIn(site) == unnamed.size()
                                                    : site.exit == saved.exit)
                                 .toArray(Site[] ::new);
        if (fitting.length != 1) {
            throw refusal("Either call is in a finally block, and the new code has no single way out of the try block "
                          + "that is the one that the save took");
        }
        return fitting[0];
    }

    private static long unnamedIn(Site site) {
        return Arrays.stream(site.variables).filter(each -> !each.isKnown() && each.value.name == null).count();
    }

    @Override
    public String method() {
        return saved.toString();
    }

    @Override
    public String version() {
        return String.format("%08x", saved.hash);
    }

    @Override
    public String callee() {
        return callee.toString();
    }

    @Override
    public int line() {
        return saved.line > 0 ? saved.line : -1;
    }

    @Override
    public int call() {
        return saved.occurrence;
    }

    @Override
    public Map<String, Object> variables() {
        return variables;
    }

    @Override
    public void resumeAt(int call) {
        if (call < 1) {
            throw new IllegalArgumentException("calls count from 1, not from " + call);
        }
        chosenCall = call;
    }

    private Object boxed(int index) {
        char type = saved.types[index];
        return type == 'L' ? saved.values.objects[index] : Variable.box(type, saved.values.numbers[index]);
    }

    private Place.Values valuesFor(Site site, boolean followsRecord) throws InvalidClassException {
        Place.Values values = new Place.Values(site.variables.length);
        Map<Integer, Object> byField = new HashMap<>();
        values.site = site;
        values.sources = new int[site.variables.length];
        for (int i = 0; i < site.variables.length; i++) {
            Variable variable = site.variables[i];
            values.sources[i] = variable.isKnown() ? -1 : i;
            if (variable.isKnown()) {
                continue;
            }
            Object value = variable.value.name != null ? named(variable)
                           : followsRecord             ? unnamedAsRecorded(variable)
                                                       : nextUnnamed(variable);
            boolean isObject = variable.value.kind == Variable.OBJECT;
            values.objects[i] = value;
            values.numbers[i] = isObject ? 0 : unbox(variable, value);
            Object content = isObject ? value : (Object) values.numbers[i];
            if (byField.containsKey(variable.field) && !Objects.equals(byField.get(variable.field), content)) {
                throw refusal("The new code makes " + variable + " a copy of another, but their values differ");
            }
            byField.put(variable.field, content);
        }
        if (!followsRecord && !unnamed.isEmpty()) {
            throw refusal(
                    "The save has more unnamed values, such as loops and unfinished expressions, than the new call");
        }
        return values;
    }

    private Object unnamedAsRecorded(Variable variable) throws InvalidClassException {
        int source = sourceOf(variable);
        // Form 1 lacks an iterator that is kept only for its entry's sake.
        if (source == NO_SOURCE && (variable.value.origin != Variable.Origin.LOOP || saved.exit != Place.UNKNOWN)) {
            throw refusal("The save has nothing for " + variable + " of the new code");
        }
        return source == NO_SOURCE ? null : boxed(source);
    }

    private Object named(Variable variable) throws InvalidClassException {
        if (!variables.containsKey(variable.value.name)) {
            throw refusal("The new code needs a value for " + variable);
        }
        return variables.get(variable.value.name);
    }

    private Object nextUnnamed(Variable variable) throws InvalidClassException {
        Integer index = unnamed.poll();
        if (index == null || (saved.places[index] & 1) != (variable.place & 1)
                || saved.types[index] != variable.value.type) {
            throw refusal("The save has nothing for " + variable + " of the new code");
        }
        return boxed(index);
    }

    /** Takes the variable's own type, or a whole number that it can hold. */
    private long unbox(Variable variable, Object value) throws InvalidClassException {
        char type = variable.value.type;
        boolean isWhole =
                value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
        long number = value instanceof Double      ? Double.doubleToRawLongBits((Double) value)
                      : value instanceof Float     ? Float.floatToRawIntBits((Float) value)
                      : value instanceof Character ? (Character) value
                      : isWhole                    ? ((Number) value).longValue()
                      : Boolean.TRUE.equals(value) ? 1
                                                   : 0;
        Object back = Variable.box(type, number);
        if (!back.equals(value) && !(isWhole && "IJBS".indexOf(type) >= 0 && ((Number) back).longValue() == number)) {
            throw refusal(
                    "The new code cannot keep " + value + " in " + variable + ", a " + back.getClass().getSimpleName());
        }
        return number;
    }

    private InvalidClassException refusal(String detail) {
        return new InvalidClassException(saved.className,
                saved + " has changed since the save, which is paused in its version " + version() + ". " + detail);
    }
}
