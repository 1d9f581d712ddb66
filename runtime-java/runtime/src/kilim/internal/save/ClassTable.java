package kilim.internal.save;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.ReflectionCache;

/** The twins that one class declares, and what the weaver's table says of them. Any thread may use it. */
final class ClassTable {
    private static final String FIELD = "$weft";
    private static final ReflectionCache<ClassTable> TABLES = new ReflectionCache<>(ClassTable::new);

    final Class<?> type;
    private final Map<String, List<Twin>> twins = new HashMap<>();
    /** Is read late, since that initialises the class. */
    private Map<Integer, Twin.Code> codes;

    private ClassTable(Class<?> type) {
        this.type = type;
        for (Method method : Fields.isOfJdk(type) ? new Method[0] : type.getDeclaredMethods()) {
            if (Receivers.takesFiber(method)) {
                twins.computeIfAbsent(method.getName(), name -> new ArrayList<>()).add(new Twin(this, method));
            }
        }
    }

    static ClassTable of(Class<?> type) {
        return TABLES.get(type);
    }

    List<Twin> named(String name) {
        return twins.getOrDefault(name, Collections.emptyList());
    }

    /** Null if there is none. */
    Twin find(String name, int digest) {
        for (Twin twin : named(name)) {
            if (twin.digest == digest) {
                return twin;
            }
        }
        return null;
    }

    synchronized Twin.Code codeOf(int digest) {
        if (codes == null) {
            codes = SiteReader.read(type, text());
        }
        return codes.get(digest);
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        try {
            for (int part = 0;; part++) {
                text.append(Fields.get(Fields.open(type.getDeclaredField(part == 0 ? FIELD : FIELD + part)), null));
            }
        } catch (NoSuchFieldException end) {
            return text.toString();
        }
    }
}
