package kilim.internal.save;

/** The method that a serialisable lambda calls. It reads {@code SerializedLambda} by reflection: Android lacks that. */
final class LambdaTarget {
    final int kind;
    final String owner;
    final String name;
    final String descriptor;
    /** Null if there is none. */
    final Object firstCaptured;

    private LambdaTarget(Object form) throws ReflectiveOperationException {
        kind = (Integer) get(form, "getImplMethodKind");
        owner = (String) get(form, "getImplClass");
        name = (String) get(form, "getImplMethodName");
        descriptor = (String) get(form, "getImplMethodSignature");
        boolean captures = (Integer) get(form, "getCapturedArgCount") > 0;
        firstCaptured = captures ? form.getClass().getMethod("getCapturedArg", int.class).invoke(form, 0) : null;
    }

    /** Null unless the lambda is serialisable. */
    static LambdaTarget of(Object lambda) {
        try {
            return !Closure.of(lambda).namesItsTarget
                    ? null
                    : new LambdaTarget(Fields.open(lambda.getClass().getDeclaredMethod("writeReplace")).invoke(lambda));
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    static Object get(Object form, String getter) throws ReflectiveOperationException {
        return form.getClass().getMethod(getter).invoke(form);
    }
}
