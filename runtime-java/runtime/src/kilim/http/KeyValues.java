package kilim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The names and values of a query or a form, in order of first appearance. Not thread-safe. */
public class KeyValues {
    private static final int DEFAULT_CAPACITY = 5;

    /** The names. The first {@link #count} are in use. */
    public String[] keys;

    /** The value of each name. */
    public String[] values;

    /** The number of names. */
    public int count;

    /** Creates an empty collection. */
    public KeyValues() {
        this(DEFAULT_CAPACITY);
    }

    /**
     * Creates an empty collection.
     *
     * @param capacity how many names it holds before it has to grow
     */
    public KeyValues(int capacity) {
        keys = new String[capacity];
        values = new String[capacity];
    }

    /** Splits on ampersands and then on the first equals sign, in time that is linear in the number of names. */
    static KeyValues parse(String query) {
        byte[] bytes = query.getBytes(UTF_8);
        Map<String, String> pairs = new LinkedHashMap<>();
        int start = 0;
        while (start < bytes.length) {
            int end = Grammar.find(bytes, start, bytes.length, '&');
            if (end > start) {
                int equals = Grammar.find(bytes, start, end, '=');
                String value = equals < end ? Grammar.decode(bytes, equals + 1, end, ' ') : "";
                pairs.put(Grammar.decode(bytes, start, equals, ' '), value);
            }
            start = end + 1;
        }
        KeyValues result = new KeyValues(pairs.size());
        pairs.forEach(result::append);
        return result;
    }

    /**
     * Looks a name up.
     *
     * @param key the name, whose case matters
     * @return its value, or {@code ""} if it is absent
     */
    public String get(String key) {
        int index = indexOf(key);
        return index < 0 ? "" : values[index];
    }

    /**
     * Finds a name.
     *
     * @param key the name, whose case matters
     * @return its index in {@link #keys}, or -1
     */
    public int indexOf(String key) {
        return Arrays.asList(keys).subList(0, count).indexOf(key);
    }

    /**
     * Adds a name, or replaces its value.
     *
     * @param key the name
     * @param value the value
     */
    public void put(String key, String value) {
        int index = indexOf(key);
        if (index < 0) {
            append(key, value);
        } else {
            values[index] = value;
        }
    }

    private void append(String key, String value) {
        if (count == keys.length) {
            keys = Arrays.copyOf(keys, 2 * count + 1);
            values = Arrays.copyOf(values, keys.length);
        }
        keys[count] = key;
        values[count++] = value;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < count; i++) {
            text.add(keys[i] + ":" + values[i]);
        }
        return text.toString();
    }
}
