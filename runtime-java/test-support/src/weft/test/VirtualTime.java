package weft.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Runs a JUnit 5 test, or each test of a class, on a {@link VirtualScheduler} of its own. The test shares it with its
 * {@code BeforeEach} and {@code AfterEach} methods, and each of them may take it as a parameter. No other test runs
 * meanwhile, as the default scheduler is replaced.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(VirtualTimeExtension.class)
@Isolated
public @interface VirtualTime {
    /** Decides the order of tasks. With 0, it is chosen as by {@link VirtualScheduler#VirtualScheduler()}. */
    long seed() default 0;
}
