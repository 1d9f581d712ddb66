import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kilim.Pausable;
import probe.Program;

/** Reflection sees the same annotations, signatures and enclosing methods after weaving. */
public class Reflection extends Program {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.PARAMETER})
    @interface Tag {
        String[] value() default {};
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use {
        int value();
    }

    @Tag("class")
    static class Subject<T extends @Use(0) Number> {
        @Tag({"method", "twice"})
        @Deprecated
        public <E extends Exception> @Use(1) List<@Use(2) T> work(@Tag("first") T first, long second, @Tag E third)
                throws Pausable, @Use(3) E {
            @Use(4) Object local = new @Use(5) Object(){};
            log(local.getClass().getEnclosingMethod().getName());
            return p((@Use(6) List<T>) new ArrayList<T>());
        }
    }

    public void execute() throws Pausable, Exception {
        log(new Subject<Integer>().work(1, 2, new RuntimeException()));
        log(Arrays.toString(Subject.class.getAnnotations()) + Subject.class.getDeclaringClass());
        Method plain = Subject.class.getMethod("work", Number.class, long.class, Exception.class);
        log(plain.toGenericString() + Arrays.toString(plain.getAnnotations()));
        log(Arrays.deepToString(plain.getParameterAnnotations())
                + plain.getAnnotatedReturnType().getAnnotation(Use.class));
        log(plain.getAnnotatedExceptionTypes()[1].getAnnotation(Use.class));
        for (Method method : Subject.class.getDeclaredMethods()) {
            // These throw if an attribute does not fit the descriptor.
            method.toGenericString();
            method.getParameters();
            method.getAnnotatedParameterTypes();
            method.getAnnotatedExceptionTypes();
            check(method.getParameterAnnotations().length == method.getParameterCount(), "parameter annotations");
            check(method.getGenericParameterTypes().length == method.getParameterCount(), "signature");
            check(!method.isSynthetic(), "debuggers would skip " + method);
        }
        check(!woven() || Modifier.isStatic(Subject.class.getField("$isWoven").getModifiers()), "$isWoven");
    }
}
