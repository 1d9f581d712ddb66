package kilim.internal.save;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kilim.State;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.ReflectionCache;
import kilim.internal.reflect.Trace;

/** What the weaver has recorded of one class: see weaver/saving/tables.h. Any thread may use it once it is filled. */
final class ClassTable {
    static final String WEAVE_AGAIN =
            "Weave it again with this release, from unwoven classes, and let a shrinker use the runtime's rules";

    static final String NAME = "$frames";
    /** A part of the text that is shorter than this is the last. */
    private static final int FULL_PART = Short.MAX_VALUE;
    /** Made on first use: a class whose initialiser has met a full heap or stack stays unusable. */
    private static volatile ReflectionCache<Holder> tables;

    final Class<?> type;
    /** Of the name that the class had when it was woven. */
    int digest;
    String sourceFile;
    /** The twins that can pause. Of the others, only those that can override one are known, and only by digest. */
    final List<Twin> pausing = new ArrayList<>();
    final Map<Integer, Twin> byDigest = new HashMap<>();
    /** By {@code ~State.pc}. */
    final List<Site> sites = new ArrayList<>();
    /** For each reference, the name of its static field, or nothing. */
    String[] references = {};
    /** Why there is no table, or null. */
    String absence;

    /** Null until a save of other code needs it. */
    volatile Releases releases;

    private volatile Method resolver;

    private static final class Holder { volatile ClassTable table; }

    private ClassTable(Class<?> type) {
        this.type = type;
    }

    /** Null if the state is of an older protocol. It needs no reflection, so a module need not be open. */
    static Site siteOf(State state) {
        if (state.pc >= 0) {
            return null;
        }
        Object known = state.table;
        if (known instanceof String) {
            Holder holder = holderOf(state.owner);
            ClassTable table = holder.table;
            known = table != null && table.absence == null ? table : parse(state.owner, (String) known);
            holder.table = (ClassTable) known;
            state.table = known;
        }
        List<Site> sites = ((ClassTable) known).sites;
        return ~state.pc < sites.size() ? sites.get(~state.pc) : null; // a debugger may have swapped the code
    }

    /** Initialises the class, if it has a table. */
    static ClassTable of(Class<?> type) {
        Holder holder = holderOf(type);
        if (holder.table == null) {
            holder.table = load(type);
        }
        return holder.table;
    }

    /** Whether a release wove it whose frames do not know their methods. */
    static boolean isOld(Class<?> type) {
        return Receivers.isWoven(type) && part(type, NAME, 0) == null;
    }

    /** Null if no such twin can pause. */
    Twin find(String name, int methodDigest) {
        for (Twin twin : pausing) {
            if (twin.digest == methodDigest && twin.name.equals(name)) {
                return twin;
            }
        }
        return null;
    }

    /** The value that a static field has now, or a class, or a new state. */
    Object resolve(int reference) {
        try {
            if (resolver == null) {
                resolver = Fields.open(type.getDeclaredMethod(NAME, int.class));
            }
            return resolver.invoke(null, reference);
        } catch (InvocationTargetException failure) {
            throw Failures.rethrow(failure.getCause());
        } catch (ReflectiveOperationException absent) {
            throw new Fields.Closed("a shrinker has changed " + type.getName() + ". " + WEAVE_AGAIN, absent);
        }
    }

    private static Holder holderOf(Class<?> type) {
        if (tables == null) {
            synchronized (ClassTable.class) {
                tables = tables == null ? new ReflectionCache<>(any -> new Holder()) : tables;
            }
        }
        return tables.get(type);
    }

    private static ClassTable load(Class<?> type) {
        Field first = Fields.isOfJdk(type) ? null : part(type, NAME, 0);
        String absence = "it was not woven, or was woven by an older release. " + WEAVE_AGAIN;
        try {
            if (first != null) {
                return parse(type, (String) Fields.get(Fields.open(first), null));
            }
        } catch (Fields.Closed closed) {
            absence = closed.getMessage();
        }
        ClassTable table = new ClassTable(type);
        table.absence = absence;
        for (Method method : Fields.isOfJdk(type) ? new Method[0] : Trace.methodsOf(type)) {
            if (Receivers.takesFiber(method)) {
                Twin twin = new Twin(type, 0, Twin.digestOf(method), method.getModifiers());
                table.byDigest.put(twin.digest, twin);
            }
        }
        return table;
    }

    private static ClassTable parse(Class<?> type, String first) {
        ClassTable table = new ClassTable(type);
        SiteReader.read(table, whole(type, NAME, first));
        return table;
    }

    /** The text of the constant with this name, or null if the class has none. */
    static String constant(Class<?> type, String name) {
        Field first = part(type, name, 0);
        return first == null ? null : whole(type, name, (String) Fields.get(Fields.open(first), null));
    }

    private static String whole(Class<?> type, String name, String first) {
        StringBuilder text = new StringBuilder(first);
        for (int number = 1; first.length() >= FULL_PART && part(type, name, number) != null; number++) {
            text.append(Fields.get(Fields.open(part(type, name, number)), null));
        }
        return text.toString();
    }

    private static Field part(Class<?> type, String name, int number) {
        try {
            return type.getDeclaredField(number == 0 ? name : name + number);
        } catch (NoSuchFieldException | NoClassDefFoundError absent) {
            return null;
        }
    }
}
