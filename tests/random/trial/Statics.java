package trial;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A program's static state, which its copies share with it. */
final class Statics {
    private Statics() {}

    static List<Object> of(Class<?> program) {
        List<Object> values = new ArrayList<>();
        for (Field field : program.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                values.add(Fields.get(field, null));
            }
        }
        return values;
    }

    /**
     * Returns an action that puts back what the static arrays, lists, maps and tokens now hold. It writes only what
     * differs, so a loop does not notice unless the size has changed.
     */
    @SuppressWarnings("unchecked")
    static Runnable bookmark(Class<?> program) {
        List<Runnable> steps = new ArrayList<>();
        for (Object value : of(program)) {
            Object all = value instanceof Map ? ((Map<?, ?>) value).keySet() : value;
            for (Object element : all instanceof Collection ? (Collection<?>) all : Collections.emptyList()) {
                int hits = element instanceof Token ? ((Token) element).hits : 0;
                steps.add(element instanceof Token ? () -> ((Token) element).hits = hits : () -> {});
            }
            if (value instanceof int[]) {
                int[] then = ((int[]) value).clone();
                steps.add(() -> System.arraycopy(then, 0, value, 0, then.length));
            } else if (value instanceof List) {
                List<Object> then = new ArrayList<>((List<?>) value);
                steps.add(() -> putBack((List<Object>) value, then));
            } else if (value instanceof Map) {
                Map<Object, Object> then = new HashMap<>((Map<?, ?>) value);
                steps.add(() -> putBack((Map<Object, Object>) value, then));
            }
        }
        return () -> steps.forEach(Runnable::run);
    }

    private static void putBack(List<Object> list, List<Object> then) {
        if (list.size() != then.size()) {
            list.clear();
            list.addAll(then);
        }
        for (int i = 0; i < then.size(); i++) {
            if (list.get(i) != then.get(i)) {
                list.set(i, then.get(i));
            }
        }
    }

    private static void putBack(Map<Object, Object> map, Map<Object, Object> then) {
        new HashMap<>(map).forEach((key, now) -> {
            if (!Objects.equals(now, then.get(key))) {
                map.put(key, then.get(key));
            }
        });
    }
}
