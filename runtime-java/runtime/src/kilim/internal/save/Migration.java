package kilim.internal.save;

import java.io.InvalidClassException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import kilim.ChangedFrame;

/** Carries a saved frame over to a method whose code has changed, as the continuation directs. */
final class Migration implements ChangedFrame {
    private final Place saved;
    private final Map<String, Object> variables = new LinkedHashMap<>();
    /** The positions of the saved values that have no name: locals, and then the operand stack. */
    private final Queue<Integer> unnamed = new ArrayDeque<>();
    private int chosenCall;

    private Migration(Place saved) {
        this.saved = saved;
        for (int i = 0; i < saved.names.length; i++) {
            if (saved.names[i].isEmpty()) {
                unnamed.add(i);
            } else {
                variables.put(saved.names[i], boxed(i));
            }
        }
    }

    static Place.Values carry(Place saved, Twin twin, Consumer<ChangedFrame> director) throws InvalidClassException {
        Migration migration = new Migration(saved);
        director.accept(migration);
        if (migration.chosenCall == 0) {
            throw migration.refusal("Continuation.carryOver can take the save across the change");
        }
        for (Site site : twin.sites) {
            if (site.link.callee.digest == saved.calleeDigest && site.occurrence == migration.chosenCall) {
                return migration.valuesFor(site);
            }
        }
        throw migration.refusal(
                "It now makes the call that it is paused in fewer than " + migration.chosenCall + " times");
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

    private Place.Values valuesFor(Site site) throws InvalidClassException {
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
            Object value = variable.value.name == null ? nextUnnamed(variable) : named(variable);
            boolean isObject = variable.value.kind == Variable.OBJECT;
            values.objects[i] = value;
            values.numbers[i] = isObject ? 0 : unbox(variable, value);
            Object content = isObject ? value : (Object) values.numbers[i];
            if (byField.containsKey(variable.field) && !Objects.equals(byField.get(variable.field), content)) {
                throw refusal("The new code makes " + variable + " a copy of another, but their values differ");
            }
            byField.put(variable.field, content);
        }
        if (!unnamed.isEmpty()) {
            throw refusal(
                    "The save has more unnamed values, such as loops and unfinished expressions, than the new call");
        }
        return values;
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
