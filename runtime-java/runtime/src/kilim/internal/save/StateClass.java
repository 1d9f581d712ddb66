package kilim.internal.save;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import kilim.State;

/** Reads and writes the fields of a generated subclass of {@link State}. A float or a double is given by its bits. */
final class StateClass {
    private static final String LETTERS = "OILDF";

    private final int[] counts;
    private final Class<?> user;
    private final String localSuffix;
    /** Written last, so that it publishes the other two. */
    private volatile Field[] fields;
    private Class<?> type;
    private Constructor<?> constructor;

    /** The suffix is null for a class of the runtime's package. */
    StateClass(int[] counts, Class<?> user, String localSuffix) {
        this.counts = counts;
        this.user = user;
        this.localSuffix = localSuffix;
    }

    /** The number of the first field of this kind. */
    int firstField(int kind) {
        int first = 0;
        for (int earlier = 0; earlier < kind; earlier++) {
            first += counts[earlier];
        }
        return first;
    }

    /** A method with nothing to save takes any state. */
    boolean fits(State state) {
        return fields().length == 0 || state.getClass() == type;
    }

    State create(int number) {
        fields();
        try {
            State state = (State) constructor.newInstance();
            state.pc = number;
            return state;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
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
            type = all.length == 0 ? State.class : Class.forName(name(), false, user.getClassLoader());
            constructor = Fields.open(type.getConstructor());
            for (int i = 0; i < all.length; i++) {
                all[i] = Fields.open(type.getField("f" + i));
            }
        } catch (ReflectiveOperationException renamed) {
            throw new IllegalStateException("a shrinker has changed " + name(), renamed);
        }
        fields = all;
        return all;
    }

    private String name() {
        String userPackage = user.getName().substring(0, user.getName().lastIndexOf('.') + 1);
        StringBuilder name = new StringBuilder(localSuffix == null ? "kilim.S_" : userPackage + "$S_");
        for (int kind = 0; kind < Variable.KINDS; kind++) {
            name.append(counts[kind] == 0 ? "" : LETTERS.charAt(kind)).append(counts[kind] <= 1 ? "" : counts[kind]);
        }
        return name.append(localSuffix == null ? "" : localSuffix).toString();
    }
}
