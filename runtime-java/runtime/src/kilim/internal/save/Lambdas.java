package kilim.internal.save;

import java.io.InvalidClassException;
import java.lang.reflect.Method;
import java.util.regex.Pattern;

/**
 * Gives a saved lambda the name that the compiler has for its body today: see weaver/lambda/names.h. It handles {@code
 * SerializedLambda} by reflection, since Android lacks that.
 */
public final class Lambdas {
    private static final Pattern BODY = Pattern.compile("\\$body[0-9a-f]{8}(\\$[0-9]+)?$");
    private static final String DESERIALIZER = ".$deserializeLambda$";
    private static final String LAST_FIBER = "Lkilim/Fiber;)";

    private final Object form;
    private String name;
    private String descriptor;
    private int kind;
    private int[] captures;

    private Lambdas(Object form) throws ReflectiveOperationException {
        this.form = form;
        name = (String) get("ImplMethodName");
        descriptor = (String) get("ImplMethodSignature");
        kind = (Integer) get("ImplMethodKind");
    }

    /** The names are "/name/the compiler's name/kind" for each body. */
    public static Object translate(Object form, Class<?> owner, String names) throws InvalidClassException {
        try {
            Lambdas lambda = new Lambdas(form);
            boolean isChanged = lambda.followRecord(owner);
            if (BODY.matcher(lambda.name).find()) {
                lambda.takeCompilersName(owner, names);
                isChanged = true;
            }
            return isChanged ? lambda.toForm(owner) : form;
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Refuses an object of an anonymous class that had other code: see weaver/saving/anonymous.h. */
    public static void requireBody(Class<?> anonymous, int savedHash, int hash) throws InvalidClassException {
        Class<?> maker = savedHash == hash ? null : anonymous.getEnclosingClass();
        if (savedHash != hash && (maker == null || !Releases.of(ClassTable.of(maker)).carriesBody(savedHash, hash))) {
            throw new InvalidClassException(anonymous.getName(),
                    "the anonymous class of that number has other code "
                            + "than when it was saved. A record of releases can take it across an edit");
        }
    }

    /** The JDK wraps what goes wrong in finding a lambda, and at times in an unchecked exception. */
    public static void throwRefusalIn(Exception failure) throws InvalidClassException {
        Throwable cause = failure.getCause();
        Throwable inner = cause == null ? null : cause.getCause();
        if (cause instanceof ReflectiveOperationException && inner instanceof InvalidClassException) {
            throw(InvalidClassException) inner;
        }
        Throwable missing = inner instanceof NoSuchMethodException ? inner : cause;
        if (missing instanceof NoSuchMethodException && String.valueOf(missing.getMessage()).contains(DESERIALIZER)) {
            String owner = missing.getMessage().substring(0, missing.getMessage().indexOf(DESERIALIZER));
            throw(InvalidClassException) new InvalidClassException(owner, "a saved lambda has gone from it")
                    .initCause(failure);
        }
    }

    private boolean followRecord(Class<?> owner) throws ReflectiveOperationException {
        Releases.Lambda now = Releases.of(ClassTable.of(owner))
                                      .find((String) get("ImplClass"), name, descriptor.replace(LAST_FIBER, ")"));
        if (now != null) {
            name = now.name;
            descriptor = descriptor.contains(LAST_FIBER) ? now.descriptor.replace(")", LAST_FIBER) : now.descriptor;
            kind = now.kind;
            captures = now.captures;
        }
        return now != null;
    }

    private void takeCompilersName(Class<?> owner, String names) throws InvalidClassException {
        int start = names.indexOf("/" + name + "/");
        if (start < 0) {
            throw new InvalidClassException(owner.getName(),
                    "the lambda " + name
                            + " has changed since it was saved. If that was in an earlier release, a record of releases can carry it");
        }
        String[] parts = names.substring(start).split("/", 5);
        name = parts[2];
        kind = Integer.parseInt(parts[3]);
    }

    private Object toForm(Class<?> owner) throws ReflectiveOperationException {
        Method getter = form.getClass().getMethod("getCapturedArg", int.class);
        Object[] values = new Object[captures == null ? (Integer) get("CapturedArgCount") : captures.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = getter.invoke(form, captures == null ? i : captures[i]);
        }
        return form.getClass().getConstructors()[0].newInstance(owner, get("FunctionalInterfaceClass"),
                get("FunctionalInterfaceMethodName"), get("FunctionalInterfaceMethodSignature"), kind, get("ImplClass"),
                name, descriptor, get("InstantiatedMethodType"), values);
    }

    private Object get(String property) throws ReflectiveOperationException {
        return LambdaTarget.get(form, "get" + property);
    }
}
