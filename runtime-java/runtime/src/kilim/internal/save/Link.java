package kilim.internal.save;

import java.lang.invoke.MethodHandleInfo;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.Fiber;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.ReflectionCache;
import kilim.internal.reflect.Trace;

/**
 * A call, and the twins that it is known to reach. A receiver is null for a static call, and also if it is unknown.
 * Any thread may use a link: what a race loses is only found out again.
 */
final class Link {
    private static final int MOST_TARGETS = 16;

    final Class<?> caller;
    final Site.Callee callee;
    private volatile Target[] targets = {};

    /** The first target that has only classes of the caller's loader, and so may be held strongly; or null. */
    private Near near;

    /** Apart, so that a stack trace, which needs none of them, runs no initialiser of this class. */
    private static final class ToBodies {
        static final Site.Callee WORKER = virtual("execute()V");
        static final Site.Callee SPAWN = virtual("execute()Ljava/lang/Object;");
        static final ReflectionCache<Link> ALL = new ReflectionCache<>(
                type -> new Link(type, Fiber.Worker.class.isAssignableFrom(type) ? WORKER : SPAWN));
    }

    private static final class Near {
        final Class<?> key;
        final Twin twin;

        Near(Class<?> key, Twin twin) {
            this.key = key;
            this.twin = twin;
        }
    }

    /** For the receivers of one class. It keeps no class alive. */
    private static final class Target extends WeakReference<Class<?>> {
        final WeakReference<Twin> twin;

        Target(Class<?> receiverClass, Twin twin) {
            super(receiverClass);
            this.twin = new WeakReference<>(twin);
        }
    }

    Link(Class<?> caller, Site.Callee callee) {
        this.caller = caller;
        this.callee = callee;
    }

    /** The driver's call of a continuation, a task or a segment's body. */
    static Link toBody(Object body) {
        return ToBodies.ALL.get(body.getClass());
    }

    /** Whether it is a lambda that does not say what it calls, as one that cannot be serialised does not. */
    static boolean isOpaque(Object receiver) {
        return receiver != null && Closure.isLambda(receiver) && !Closure.of(receiver).namesItsTarget;
    }

    /** Whether the JVM would take the call to this twin. An opaque lambda is taken to. */
    boolean goesTo(Twin twin, Object receiver) {
        return usualTarget(receiver) == twin || findsTarget(twin, receiver);
    }

    private Twin usualTarget(Object receiver) {
        Near usual = near;
        return usual != null && usual.key == keyOf(receiver) ? usual.twin : null;
    }

    private Class<?> keyOf(Object receiver) {
        return !callee.isVirtual() ? caller : receiver == null ? null : receiver.getClass();
    }

    private boolean findsTarget(Twin twin, Object receiver) {
        Class<?> key = keyOf(receiver);
        Target[] old = targets;
        for (Target target : old) {
            if (target.get() == key && target.twin.get() == twin && key != null) {
                return true;
            }
        }
        if (!reaches(twin, receiver)) {
            return false;
        }
        if (!passesThroughLambda(receiver, twin) || hasFixedTarget(receiver)) {
            Target[] more = new Target[Math.min(MOST_TARGETS, old.length + 1)];
            more[0] = new Target(key, twin);
            System.arraycopy(old, 0, more, 1, more.length - 1);
            targets = more;
            ClassLoader own = caller.getClassLoader();
            if (near == null && key.getClassLoader() == own && twin.owner.getClassLoader() == own) {
                near = new Near(key, twin);
            }
        }
        return true;
    }

    /** What {@code this} is in the twin that the call has reached. Null if it is static, or that is unknown. */
    Object selfIn(Twin twin, Object receiver) {
        if (twin.isStatic()) {
            return null;
        }
        Object self = passesThroughLambda(receiver, twin) ? Closure.firstCaptured(receiver) : receiver;
        while (self != null && !twin.owner.isInstance(self)) {
            self = Closure.isLambda(self) ? Closure.firstCaptured(self) : null;
        }
        return self;
    }

    /** Finds a class that the call may lead to, and does not initialise it. Null if there is none. */
    Class<?> findClass(String name, Object receiver) {
        Twin usual = usualTarget(receiver);
        if (usual != null && usual.owner.getName().equals(name)) {
            return usual.owner;
        }
        for (Object next = receiver; next != null; next = Closure.isLambda(next) ? Closure.firstCaptured(next) : null) {
            for (Class<?> type : Receivers.supertypes(next.getClass())) {
                if (type.getName().equals(name)) {
                    return type;
                }
            }
        }
        Class<?> found = receiver == null ? null : load(name, receiver.getClass());
        return found != null ? found : load(name, caller);
    }

    private boolean reaches(Twin twin, Object receiver) {
        if (callee.isVirtual()) {
            return receiver != null && dispatches(receiver, callee.digest, twin);
        }
        if (callee.digest != Twin.shortened(twin.digest) || callee.classDigest != twin.ownerDigest) {
            return false;
        }
        if (callee.kind == Site.Kind.STATIC) {
            return twin.isStatic();
        }
        boolean callsSuper = twin.isVirtual() && twin.owner != caller && !twin.owner.isInterface();
        return !twin.isStatic() && twin.owner.isInstance(receiver)
                && (!callsSuper || selects(caller.getSuperclass(), twin));
    }

    private static Class<?> load(String name, Class<?> from) {
        try {
            return Class.forName(name, false, from.getClassLoader());
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return null;
        }
    }

    private static Site.Callee virtual(String signature) {
        Site.Callee callee = new Site.Callee();
        callee.digest = Twin.shortened(Twin.digestOf(signature));
        callee.kind = Site.Kind.VIRTUAL;
        return callee;
    }

    /** A lambda's class implements one method, and inherits the default ones. */
    private boolean passesThroughLambda(Object receiver, Twin twin) {
        return callee.isVirtual() && receiver != null && Closure.isLambda(receiver)
                && !(twin.owner.isInterface() && isSelectedBy(receiver, callee.digest, twin));
    }

    private static boolean hasFixedTarget(Object lambda) {
        LambdaTarget form = LambdaTarget.of(lambda);
        return form == null || !isVirtual(form);
    }

    private static boolean isVirtual(LambdaTarget form) {
        int kind = form.kind;
        return (kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface)
                && !form.name.startsWith("lambda$");
    }

    private static boolean isSelectedBy(Object receiver, int shortDigest, Twin twin) {
        return twin.isVirtual() && shortDigest == Twin.shortened(twin.digest) && selects(receiver.getClass(), twin);
    }

    private static boolean dispatches(Object receiver, int shortDigest, Twin twin) {
        if (isSelectedBy(receiver, shortDigest, twin)) {
            return true;
        }
        LambdaTarget form = Closure.isLambda(receiver) ? LambdaTarget.of(receiver) : null;
        if (form == null) {
            return Closure.isLambda(receiver);
        }
        int digest = Twin.digestOf(form.name + form.descriptor.replace("Lkilim/Fiber;)", ")"));
        boolean isNamed = digest == twin.digest || form.name.startsWith("lambda$") && form.name.equals(twin.name);
        if (isNamed && !(isVirtual(form) && twin.isVirtual())) {
            return form.owner.replace('/', '.').equals(twin.owner.getName());
        }
        Object bound = isVirtual(form) ? form.firstCaptured : null;
        return bound != null && dispatches(bound, Twin.shortened(digest), twin);
    }

    /** Whether it is, given that it has an instance. An interface that is not has no code to override with. */
    private static boolean isInitialised(Class<?> type) {
        return !type.isInterface() || Arrays.stream(Trace.methodsOf(type)).anyMatch(Method::isDefault);
    }

    /** Whether nothing overrides the twin for receivers of this class (JVMS 5.4.6). */
    private static boolean selects(Class<?> receiverClass, Twin twin) {
        if (receiverClass == null || !twin.owner.isAssignableFrom(receiverClass)) {
            return false;
        }
        for (Class<?> type : Receivers.supertypes(receiverClass)) {
            boolean wins = twin.owner.isAssignableFrom(type) || twin.owner.isInterface() && !type.isInterface();
            Twin other = wins && type != twin.owner && isInitialised(type)
                                 ? ClassTable.of(type).byDigest.get(twin.digest)
                                 : null;
            if (other != null && other.isVirtual() && Receivers.mayOverride(type, twin.owner, twin.modifiers)) {
                return false;
            }
        }
        return true;
    }
}
