package kilim.internal.save;

/** A slot of a method's original code at one pausing call: a local variable, or a value on the operand stack. */
final class Variable {
    /** The first five are the kinds of a state's fields, in their order. The others are ints. */
    static final String TYPES = "LIJDFZCBS";
    static final int OBJECT = 0;
    static final int INT = 1;
    static final int LONG = 2;
    static final int DOUBLE = 3;
    static final int FLOAT = 4;
    static final int KINDS = 5;
    static final int NO_FIELD = -1;
    static final int ANY_CLASS = -1;

    /** What the code shows of the value. The weaver has the same list. */
    enum Origin {
        UNKNOWN,
        /** A constant. Null is the number 0. */
        NUMBER,
        /** An array or a string builder that an unfinished expression is filling. */
        TEMPORARY,
        /** The iterator of a loop, which may be a {@link Loop}. */
        LOOP,
        /** An iterator that the method made, and does more with than step it. */
        ITERATOR,
        STRING,
        CLASS,
        THIS
    }

    /** What the table says of a value, apart from where it is. Many variables share one. */
    static final class Value {
        char type;
        int kind;
        boolean isInField;
        /** Null if the class has no names, or the compiler made the variable. */
        String name;
        Origin origin;
        int classDigest = ANY_CLASS;
        /** A constant, or a class's reference, or how many levels of a temporary's elements are temporaries too. */
        long number;
        String text;
    }

    /** Twice the local's slot, or twice the stack's plus one. */
    final int place;
    final Value value;
    /** A constant is stored only if it has a name, for the sake of changed code in which it is no constant. */
    final boolean isStored;
    /** The number in the field's name. */
    int field = NO_FIELD;

    Variable(int place, Value value) {
        this.place = place;
        this.value = value;
        isStored = !isKnown() || value.name != null && value.origin != Origin.THIS;
    }

    boolean isOnStack() {
        return (place & 1) != 0;
    }

    /** Whether the code alone gives its value. */
    boolean isKnown() {
        return value.origin == Origin.NUMBER || value.origin.compareTo(Origin.STRING) >= 0;
    }

    /** Whether it holds an iterator that the method made, and that no one else steps. */
    boolean isIterator() {
        return value.origin == Origin.LOOP || value.origin == Origin.ITERATOR;
    }

    /** The reference that the code gives. */
    Object knownObject(ClassTable table, Object self) {
        return value.origin == Origin.CLASS ? table.resolve((int) value.number)
        : value.origin == Origin.THIS       ? self
                                            : value.text;
    }

    /** A float or a double is given by its bits. */
    static Object box(char type, long number) {
        switch (type) {
        case 'J':
            return number;
        case 'D':
            return Double.longBitsToDouble(number);
        case 'F':
            return Float.intBitsToFloat((int) number);
        case 'Z':
            return number != 0;
        case 'C':
            return (char) number;
        case 'B':
            return (byte) number;
        case 'S':
            return (short) number;
        default:
            return (int) number;
        }
    }

    static int kindOf(char type) {
        return TYPES.indexOf(type) < KINDS ? TYPES.indexOf(type) : INT;
    }

    @Override
    public String toString() {
        if (value.name != null) {
            return "the variable '" + value.name + "'";
        }
        if (value.origin == Origin.LOOP) {
            return "a for-each loop";
        }
        return isOnStack() ? "a value in an unfinished expression"
                           : "the variable in slot " + place / 2 + " (javac -g would name it)";
    }
}
