package kilim.internal.save;

import java.lang.reflect.Field;
import kilim.State;

/** Reads and writes the fields of a generated subclass of {@link State}. A float or a double is given by its bits. */
final class StateClass {
    /** In place of a reference: the runtime has the class. */
    static final int SHIPPED = -1;

    private static final String LETTERS = "OILDF";

    private final int[] counts;
    private final ClassTable user;
    private final int reference;
    /** Written last, so that it publishes the empty state. */
    private volatile Field[] fields;
    private State empty;

    StateClass(int[] counts, ClassTable user, int reference) {
        this.counts = counts;
        this.user = user;
        this.reference = reference;
    }

    /** The number of the first field of this kind. */
    int firstField(int kind) {
        int first = 0;
        for (int earlier = 0; earlier < kind; earlier++) {
            first += counts[earlier];
        }
        return first;
    }

    State create(int number) {
        fields();
        State state = State.copyOf(empty);
        state.pc = number;
        return state;
    }

    Object getObject(State state, int field) {
        return Fields.get(fields()[field], state);
    }

    /** Throws {@code IllegalArgumentException} if the field has a narrower type. */
    void setObject(State state, int field, Object value) {
        Fields.set(fields()[field], state, value);
    }

    long getNumber(State state, int number, int kind) {
        Field field = fields()[number];
        try {
            return kind == Variable.DOUBLE ? Double.doubleToRawLongBits(field.getDouble(state))
            : kind == Variable.FLOAT       ? Float.floatToRawIntBits(field.getFloat(state))
            : kind == Variable.LONG        ? field.getLong(state)
                                           : field.getInt(state);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    void setNumber(State state, int number, int kind, long value) {
        Field field = fields()[number];
        try {
            if (kind == Variable.INT) {
                field.setInt(state, (int) value);
            } else if (kind == Variable.LONG) {
                field.setLong(state, value);
            } else if (kind == Variable.DOUBLE) {
                field.setDouble(state, Double.longBitsToDouble(value));
            } else {
                field.setFloat(state, Float.intBitsToFloat((int) value));
            }
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private Field[] fields() {
        Field[] known = fields;
        return known != null ? known : load();
    }

    private Field[] load() {
        Field[] all = new Field[firstField(Variable.KINDS)];
        try {
            State made = all.length == 0        ? new State()
                         : reference == SHIPPED ? (State) Class.forName(shippedName()).getConstructor().newInstance()
                                                : (State) user.resolve(reference);
            for (int i = 0; i < all.length; i++) {
                all[i] = Fields.open(made.getClass().getField("f" + i));
            }
            made.owner = user.type;
            made.table = user;
            empty = made;
        } catch (ReflectiveOperationException renamed) {
            throw new Fields.Closed(
                    "a shrinker has changed the states of " + user.type.getName() + ". " + ClassTable.WEAVE_AGAIN,
                    renamed);
        }
        fields = all;
        return all;
    }

    private String shippedName() {
        StringBuilder name = new StringBuilder(State.class.getName().replace("State", "S_"));
        for (int kind = 0; kind < Variable.KINDS; kind++) {
            name.append(counts[kind] == 0 ? "" : LETTERS.charAt(kind)).append(counts[kind] <= 1 ? "" : counts[kind]);
        }
        return name.toString();
    }
}
