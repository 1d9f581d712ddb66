package frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import kilim.Pausable;
import kilim.Task;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** Spring's advice on pausable methods, through JDK proxies and CGLIB's. */
class SpringTest {
    private static final int TASKS = 40;

    public interface Bank {
        String wipe() throws Pausable;

        String statement(String owner) throws Pausable;

        void transfer(int number, boolean fails) throws Pausable;

        int rate(String currency) throws Pausable;
    }

    public static class Branch implements Bank {
        private final JdbcTemplate jdbc;
        private final AtomicInteger runs;

        Branch(JdbcTemplate jdbc, AtomicInteger runs) {
            this.jdbc = jdbc;
            this.runs = runs;
        }

        @Override
        @PreAuthorize("denyAll()")
        public String wipe() throws Pausable {
            return "wiped " + runs.incrementAndGet();
        }

        @Override
        @PreAuthorize("#owner == authentication.name")
        public String statement(String owner) throws Pausable {
            Task.sleep(1);
            return SecurityContextHolder.getContext().getAuthentication().getName();
        }

        @Override
        @Transactional
        public void transfer(int number, boolean fails) throws Pausable {
            jdbc.update("insert into entry values (?, -5)", number);
            runs.incrementAndGet();
            while (runs.get() < TASKS) { // so that all the transactions are open at once
                Task.sleep(5);
            }
            jdbc.update("insert into entry values (?, 5)", number);
            if (fails) {
                throw new IllegalStateException("declined");
            }
        }

        @Override
        @Cacheable("rates")
        public int rate(String currency) throws Pausable {
            Task.sleep(1);
            return 100 * runs.incrementAndGet() + currency.length();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableCaching
    @EnableMethodSecurity
    @EnableTransactionManagement
    static class Beans {
        @Bean
        DataSource database() {
            return new DriverManagerDataSource("jdbc:h2:mem:bank" + hashCode() + ";DB_CLOSE_DELAY=-1");
        }

        @Bean
        JdbcTemplate jdbc(DataSource database) {
            return new JdbcTemplate(database);
        }

        @Bean
        PlatformTransactionManager transactions(DataSource database) {
            return new DataSourceTransactionManager(database);
        }

        @Bean
        CacheManager caches() {
            return new ConcurrentMapCacheManager();
        }

        @Bean
        AtomicInteger runs() {
            return new AtomicInteger();
        }

        @Bean
        Bank bank(JdbcTemplate jdbc, AtomicInteger runs) {
            return new Branch(jdbc, runs);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void adviceRunsOnceAroundTheWholeCall(boolean cglib) throws Exception {
        try (AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext(Beans.class) {
            @Override
            protected void invokeBeanFactoryPostProcessors(ConfigurableListableBeanFactory factory) {
                super.invokeBeanFactoryPostProcessors(factory);
                if (cglib) {
                    AopConfigUtils.forceAutoProxyCreatorToUseClassProxying(this);
                }
            }
        }) {
            Bank bank = spring.getBean(Bank.class);
            AtomicInteger runs = spring.getBean(AtomicInteger.class);
            assertEquals(cglib, AopUtils.isCglibProxy(bank));
            checkSecurity(bank);
            assertEquals(0, runs.get());
            checkCache(bank);
            runs.set(0);
            checkTransactions(bank, spring.getBean(JdbcTemplate.class));
        }
    }

    private static void logIn(String user) {
        SecurityContextHolder.setContext(new SecurityContextImpl(new TestingAuthenticationToken(user, "", "USER")));
    }

    private static void checkSecurity(Bank bank) throws Exception {
        assertThrows(AccessDeniedException.class, () -> Tasks.run(() -> {
            logIn("a");
            bank.wipe();
        }));
        assertThrows(AccessDeniedException.class, () -> Tasks.run(() -> {
            logIn("a");
            bank.statement("b");
        }));
        Tasks.together(TASKS, number -> {
            logIn("user " + number);
            Task.sleep(1);
            assertEquals("user " + number, bank.statement("user " + number));
        });
    }

    private static void checkCache(Bank bank) throws Exception {
        assertEquals(List.of(103, 204, 103),
                Tasks.call(() -> List.of(bank.rate("yen"), bank.rate("euro"), bank.rate("yen"))));
    }

    private static void checkTransactions(Bank bank, JdbcTemplate jdbc) throws Exception {
        jdbc.execute("create table entry (number int, amount int)");
        Tasks.together(TASKS, number -> {
            try {
                bank.transfer(number, number % 2 == 1);
            } catch (IllegalStateException declined) {
                assertEquals(1, number % 2);
            }
        });
        assertEquals(IntStream.range(0, TASKS).map(i -> i / 2 * 2).boxed().toList(),
                jdbc.queryForList("select number from entry order by number", Integer.class));
    }
}
