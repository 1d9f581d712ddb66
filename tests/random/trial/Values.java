package trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import probe.Program;

/** What the generated programs call to make and show values. Nothing here pauses. */
public final class Values {
    /** Like {@code System.out}, it is in a static field and cannot be serialised. */
    public static final Values OUT = new Values();

    private Values() {}

    public void print(Object value) {
        Program.log(value);
    }

    @SafeVarargs
    public static <T, C extends Collection<T>> C fill(C collection, T... elements) {
        for (T element : elements) {
            collection.add(element);
        }
        return collection;
    }

    /** The values repeat, so that an entry cannot be told by its value. */
    @SafeVarargs
    public static <K, M extends Map<K, Integer>> M index(M map, K... keys) {
        for (K key : keys) {
            map.put(key, map.size() % 3 * 100);
        }
        return map;
    }

    /** A number that depends on an element's value, or an entry's key, and on nothing else. */
    public static int number(Object element) {
        Object key = keyOf(element);
        return (key instanceof Token ? ((Token) key).id : String.valueOf(key).hashCode()) & 0xff;
    }

    public static Object keyOf(Object element) {
        return element instanceof Map.Entry ? ((Map.Entry<?, ?>) element).getKey() : element;
    }

    /** The elements, or the entries' keys, in the order in which a loop that starts now must meet them. */
    public static List<Object> order(Iterable<?> elements) {
        List<Object> order = new ArrayList<>();
        elements.forEach(element -> order.add(keyOf(element)));
        return order;
    }

    public static String sorted(Iterable<?> elements) {
        List<String> texts = new ArrayList<>();
        elements.forEach(element -> texts.add(String.valueOf(element)));
        Collections.sort(texts);
        return texts.toString();
    }

    /** Shows an array and wipes it. A copy fills in the same elements as its original, so only this shows sharing. */
    public static String spend(Object... elements) {
        String text = Arrays.deepToString(elements);
        for (Object element : elements) {
            if (element instanceof int[]) {
                Arrays.fill((int[]) element, -1);
            } else if (element instanceof Object[]) {
                spend((Object[]) element);
            }
        }
        Arrays.fill(elements, null);
        return text;
    }
}
