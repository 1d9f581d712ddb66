package weft.test;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** The JUnit 5 extension that {@link VirtualTime} registers. */
public final class VirtualTimeExtension
        implements BeforeEachCallback, AfterEachCallback, InvocationInterceptor, ParameterResolver {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(VirtualTime.class);

    /** For JUnit. */
    public VirtualTimeExtension() {}

    @Override
    public void beforeEach(ExtensionContext context) {
        long seed = seedOf(context);
        context.getStore(NAMESPACE).put(NAMESPACE, seed == 0 ? new VirtualScheduler() : new VirtualScheduler(seed));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        VirtualScheduler scheduler = (VirtualScheduler) context.getStore(NAMESPACE).remove(NAMESPACE);
        if (scheduler != null) {
            scheduler.close();
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == VirtualScheduler.class && context.getTestMethod().isPresent();
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return schedulerOf(context);
    }

    @Override
    public void interceptBeforeEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method,
            ExtensionContext context) throws Throwable {
        schedulerOf(context).runPlain(call::proceed);
    }

    @Override
    public void interceptTestMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method,
            ExtensionContext context) throws Throwable {
        schedulerOf(context).runPlain(call::proceed);
    }

    @Override
    public void interceptTestTemplateMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method,
            ExtensionContext context) throws Throwable {
        schedulerOf(context).runPlain(call::proceed);
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> call, DynamicTestInvocationContext test, ExtensionContext context)
            throws Throwable {
        schedulerOf(context).runPlain(call::proceed);
    }

    @Override
    public void interceptAfterEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method,
            ExtensionContext context) throws Throwable {
        schedulerOf(context).runPlain(call::proceed);
    }

    private static VirtualScheduler schedulerOf(ExtensionContext context) {
        return (VirtualScheduler) context.getStore(NAMESPACE).get(NAMESPACE);
    }

    /** The seed of the method, or else of the nearest class that names one. */
    private static long seedOf(ExtensionContext context) {
        long own = context.getElement().map(e -> e.getAnnotation(VirtualTime.class)).map(VirtualTime::seed).orElse(0L);
        return own != 0 ? own : context.getParent().map(VirtualTimeExtension::seedOf).orElse(0L);
    }
}
