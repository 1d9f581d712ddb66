package kilim.internal.save;

import java.util.List;
import java.util.function.Supplier;

/** Unpacks the bits of a class's table. weaver/saving/table_bits.h describes the encodings. */
final class TableBits {
    private static final int CHARACTER_BITS = 7;
    private static final int LETTER_BITS = 5;
    private static final int TEXT_END = 26;
    private static final int TEXT_NARROW = 27;
    private static final int MOST_RECENT = 64;

    private final String text;
    private int position;
    private long pending;
    private int pendingCount;

    TableBits(String text) {
        this.text = text;
    }

    /** The top bits of a hash of the text, as the weaver makes it. */
    static int digest(String text, int bitCount) {
        return text.hashCode() * 0x9e3779b1 >>> Integer.SIZE - bitCount;
    }

    int bits(int count) {
        for (; pendingCount < count; pendingCount += CHARACTER_BITS) {
            pending |= (long) (text.charAt(position++) ^ Byte.MAX_VALUE) << pendingCount;
        }
        int value = (int) (pending & (1L << count) - 1);
        pending >>>= count;
        pendingCount -= count;
        return value;
    }

    boolean flag() {
        return bits(1) != 0;
    }

    int number() {
        int width = 0;
        while (!flag()) {
            width++;
        }
        return (1 << width | bits(width)) - 1;
    }

    int signed() {
        int number = number();
        return number >>> 1 ^ -(number & 1);
    }

    String text() {
        StringBuilder result = new StringBuilder();
        for (int code = bits(LETTER_BITS); code != TEXT_END; code = bits(LETTER_BITS)) {
            result.append((
                    char) (code < TEXT_END ? 'a' + code : bits(code == TEXT_NARROW ? CHARACTER_BITS : Character.SIZE)));
        }
        return result.toString();
    }

    /** Takes one of the recent things, or reads a new one, and makes it the latest. */
    <T> T mention(List<T> recent, Supplier<T> reader) {
        int code = number();
        T thing = code == 1 ? reader.get() : recent.remove(Math.max(0, code - 1));
        recent.add(0, thing);
        if (recent.size() > MOST_RECENT) {
            recent.remove(MOST_RECENT);
        }
        return thing;
    }
}
