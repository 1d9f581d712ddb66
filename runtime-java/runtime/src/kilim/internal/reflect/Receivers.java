package kilim.internal.reflect;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kilim.Fiber;
import kilim.Pausable;

/**
 * Decides whether a virtual call may go to a twin. It may not if the receiver's class overrides the plain form without
 * a woven twin to match, as a proxy, a generated subclass or an unwoven one does. The plain form is always right, but
 * holds the thread while it pauses, so it is the answer whenever there is doubt.
 *
 * <p>An instance is the verdict on one class. Any thread may call. The tables are written without order: a verdict
 * never changes, so one that is missed or overwritten is only worked out again.
 *
 * <p>The weaver copies this class into code that it weaves for Kilim's runtime. So it must stay one class file, and use
 * nothing of the runtime but {@link Fiber} and {@link Pausable}. That is why it also has the facts about woven classes
 * and overriding, which the rest of the runtime asks it for.
 */
public final class Receivers extends WeakReference<Class<?>> {
    private static final int PLACE_BITS = 12;
    private static final int PLACE_MASK = (1 << PLACE_BITS) - 1;
    private static final int[] NONE = {};

    /** By the call's place: the first class seen there that needs no plain calls and lives as long as this one. */
    private static final Class<?>[] USUAL = new Class<?>[ PLACE_MASK + 1 ];
    /** By the class's identity hash: another class of that kind. */
    private static final Class<?>[] ORDINARY = new Class<?>[ PLACE_MASK + 1 ];
    /** By the class's identity hash: a chain of verdicts. */
    private static final Receivers[] VERDICTS = new Receivers[PLACE_MASK + 1];

    /**
     * The sorted hashes of the methods whose twins may be called, or null for all. Listing these and not the others
     * makes a method that an obfuscator has renamed go to its plain form.
     */
    private final int[] twins;
    private final boolean mayBeUsual;
    private final Receivers next;

    private Receivers(Class<?> type, int[] twins, Receivers next) {
        super(type);
        this.twins = twins;
        this.mayBeUsual = twins == null && type.getClassLoader() == Receivers.class.getClassLoader();
        this.next = next;
    }

    /** Initialises this class, which must not be left to a moment when the stack or the heap is full. */
    public static void prepare() {}

    /** The key holds the method's hash above the call's place: see weaver/plan/dispatch.h. */
    public static boolean needsPlainCall(Object receiver, int key) {
        if (receiver == null) {
            return false;
        }
        Class<?> type = receiver.getClass();
        Class<?> usual = USUAL[key & PLACE_MASK];
        if (usual == type || usual != null && ORDINARY[System.identityHashCode(type) & PLACE_MASK] == type) {
            return false;
        }
        return consultVerdict(type, key);
    }

    private static boolean consultVerdict(Class<?> type, int key) {
        int place = System.identityHashCode(type) & PLACE_MASK;
        Receivers verdict = VERDICTS[place];
        if (verdict == null || verdict.get() != type) {
            verdict = verdictOn(type);
        }
        if (verdict.mayBeUsual && USUAL[key & PLACE_MASK] == null) {
            USUAL[key & PLACE_MASK] = type;
        }
        if (verdict.mayBeUsual && ORDINARY[place] == null) {
            ORDINARY[place] = type;
        }
        return verdict.twins != null && Arrays.binarySearch(verdict.twins, key >>> PLACE_BITS) < 0;
    }

    /** The same, for a call by reflection. */
    static boolean needsPlainCall(Object receiver, Method plain) {
        return needsPlainCall(receiver, keyOf(plain));
    }

    /** The key of a call that has no place of its own. */
    public static int keyOf(Method plain) {
        return hash(plain) << PLACE_BITS;
    }

    private static Receivers verdictOn(Class<?> type) {
        int place = System.identityHashCode(type) & PLACE_MASK;
        Receivers chain = VERDICTS[place];
        for (Receivers verdict = chain; verdict != null; verdict = verdict.next) {
            if (verdict.get() == type) {
                return verdict;
            }
        }
        Receivers kept = null;
        for (Receivers verdict = chain; verdict != null; verdict = verdict.next) {
            Class<?> other = verdict.get();
            kept = other == null ? kept : new Receivers(other, verdict.twins, kept);
        }
        Receivers verdict = new Receivers(type, judge(type), kept);
        VERDICTS[place] = verdict;
        return verdict;
    }

    private static int[] judge(Class<?> type) {
        if (Proxy.isProxyClass(type)) {
            return NONE;
        }
        try {
            return findCallableTwins(type);
        } catch (LinkageError absent) { // one method names an optional class, which hides them all from reflection
            return type.isSynthetic() || isWoven(type) ? null : NONE;
        }
    }

    private static int[] findCallableTwins(Class<?> type) {
        Map<Class<?>, List<Method>> methods = new HashMap<>();
        List<Class<?>> supertypes = supertypes(type);
        for (Class<?> owner : supertypes) {
            methods.put(owner, virtualMethods(owner));
        }
        if (!hasPlainNamesake(methods)) {
            return null;
        }

        Map<String, List<Method>> pausable = new HashMap<>();
        for (Class<?> owner : supertypes) {
            for (Method method : methods.get(owner)) {
                if (isPausable(method) && !isTwin(method)) {
                    pausable.putIfAbsent(signature(method), new ArrayList<>());
                    pausable.get(signature(method)).add(method);
                }
            }
        }

        Set<Integer> bypassed = new HashSet<>();
        Set<String> twinsBelow = new HashSet<>();
        for (Class<?> owner : supertypes) {
            Set<String> ownTwins = twinsOf(methods.get(owner), pausable.keySet());
            boolean woven = isWoven(owner);
            if (woven && !owner.isInterface()) {
                twinsBelow.addAll(ownTwins);
            }
            for (Method method : methods.get(owner)) {
                List<Method> namesakes = pausable.get(signature(method));
                if (namesakes == null || Modifier.isAbstract(method.getModifiers()) || !overrides(method, namesakes)) {
                    continue;
                }
                boolean own = has(ownTwins, method);
                boolean below = has(twinsBelow, method);
                // A twin below serves a plain override. A pausable one needs its own, since super calls go there.
                if (!(isPausable(method) ? woven || own && below : below || woven && own)) {
                    bypassed.add(hash(method));
                }
            }
        }
        return bypassed.isEmpty() ? null : hashesOfOthers(pausable, bypassed);
    }

    /**
     * Whether any method with the name of a pausable one is neither woven nor a twin. Most classes stop at this test.
     */
    private static boolean hasPlainNamesake(Map<Class<?>, List<Method>> methods) {
        Set<String> pausable = new HashSet<>();
        List<String> plain = new ArrayList<>();
        for (Map.Entry<Class<?>, List<Method>> declared : methods.entrySet()) {
            boolean woven = !declared.getValue().isEmpty() && isWoven(declared.getKey());
            for (Method method : declared.getValue()) {
                boolean mayPause = isPausable(method);
                if (mayPause) {
                    pausable.add(method.getName());
                }
                if (!woven || !mayPause && !(takesFiber(method) && method.isSynthetic())) {
                    plain.add(method.getName());
                }
            }
        }
        return !Collections.disjoint(pausable, plain);
    }

    /** The class and its superclasses in order, then the interfaces. A synthetic one only serves a woven lambda. */
    public static List<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            all.add(owner);
        }
        for (int i = 0; i < all.size(); i++) {
            for (Class<?> parent : all.get(i).getInterfaces()) {
                if (!parent.isSynthetic() && !all.contains(parent)) {
                    all.add(parent);
                }
            }
        }
        return all;
    }

    private static List<Method> virtualMethods(Class<?> owner) {
        List<Method> methods = new ArrayList<>();
        if (owner != Object.class && !(owner.isInterface() && owner.getName().startsWith("java."))) {
            for (Method method : owner.getDeclaredMethods()) {
                if (isVirtual(method.getModifiers())) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    /** The signatures of their plain forms. A twin that an obfuscator has renamed stands under no name. */
    private static Set<String> twinsOf(List<Method> methods, Set<String> pausable) {
        Set<String> twins = new HashSet<>();
        for (Method method : methods) {
            if (takesFiber(method)) {
                String plain =
                        Arrays.toString(Arrays.copyOf(method.getParameterTypes(), method.getParameterCount() - 1));
                twins.add(pausable.contains(method.getName() + plain) ? method.getName() + plain : plain);
            }
        }
        return twins;
    }

    private static boolean has(Set<String> twins, Method plain) {
        return twins.contains(signature(plain)) || twins.contains(Arrays.toString(plain.getParameterTypes()));
    }

    /** Whether it can take the place of one of the others. */
    private static boolean overrides(Method method, List<Method> pausable) {
        Class<?> owner = method.getDeclaringClass();
        for (Method other : pausable) {
            Class<?> base = other.getDeclaringClass();
            boolean isAbove = !owner.isAssignableFrom(base) && (base.isInterface() || !owner.isInterface());
            if (isAbove && mayOverride(owner, base, other.getModifiers())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a class sees enough of a virtual method of another to override it (JVMS 5.4.5). */
    public static boolean mayOverride(Class<?> type, Class<?> base, int modifiers) {
        return (modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 || packageOf(base).equals(packageOf(type));
    }

    /** Whether a method with these modifiers is chosen by its receiver. */
    public static boolean isVirtual(int modifiers) {
        return (modifiers & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
    }

    private static int[] hashesOfOthers(Map<String, List<Method>> pausable, Set<Integer> bypassed) {
        int[] hashes = new int[pausable.size()];
        int count = 0;
        for (List<Method> namesakes : pausable.values()) {
            hashes[count] = hash(namesakes.get(0));
            count += bypassed.contains(hashes[count]) ? 0 : 1;
        }
        Arrays.sort(hashes, 0, count);
        return Arrays.copyOf(hashes, count);
    }

    /** As receiver_test_key() in the weaver. Overloads with as many parameters share a hash, and so a verdict. */
    private static int hash(Method method) {
        int hash = method.getParameterCount();
        for (char letter : method.getName().toCharArray()) {
            hash = letter > 0 && letter <= Byte.MAX_VALUE ? hash * 31 + letter : hash;
        }
        return hash * 0x9e3779b1 >>> PLACE_BITS;
    }

    private static String signature(Method method) {
        return method.getName() + Arrays.toString(method.getParameterTypes());
    }

    private static String packageOf(Class<?> type) {
        return type.getName().substring(0, type.getName().lastIndexOf('.') + 1);
    }

    /** Whether the method declares {@code throws Pausable}. */
    public static boolean isPausable(Method method) {
        return Arrays.asList(method.getExceptionTypes()).contains(Pausable.class);
    }

    /** Whether the method has a twin's parameters. */
    public static boolean takesFiber(Method method) {
        Class<?>[] parameters = method.getParameterTypes();
        return parameters.length > 0 && parameters[parameters.length - 1] == Fiber.class;
    }

    /** Whether it is a twin. A method that takes a fiber of its own accord is not: it has a twin in its turn. */
    public static boolean isTwin(Method method) {
        if (!takesFiber(method)) {
            return false;
        }
        Class<?>[] parameters = Arrays.copyOf(method.getParameterTypes(), method.getParameterCount() + 1);
        parameters[parameters.length - 1] = Fiber.class;
        for (Method other : method.getDeclaringClass().getDeclaredMethods()) { // a miss by name would take longer
            if (other.getName().equals(method.getName()) && Arrays.equals(other.getParameterTypes(), parameters)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the weaver has marked this very class. */
    public static boolean isWoven(Class<?> type) {
        try {
            return type.getField("$isWoven").getDeclaringClass() == type;
        } catch (NoSuchFieldException | LinkageError absent) {
            return false;
        }
    }
}
