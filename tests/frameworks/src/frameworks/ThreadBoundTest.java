package frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.zaxxer.hikari.HikariDataSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskScope;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.TransactionStatus;

/** Libraries that keep their state on the thread and block it, with no set-up for tasks. */
class ThreadBoundTest {
    private static final int TASKS = 30;

    private final Scheduler scheduler = Scheduler.make(2);

    @AfterEach
    void shutDown() {
        scheduler.shutdown();
    }

    private void together(Tasks.Numbered body) throws Exception {
        Tasks.together(scheduler, TASKS, body);
    }

    private static String whoAndWhat() {
        return SecurityContextHolder.getContext().getAuthentication().getName() + " " + MDC.get("request");
    }

    private static int fanOut() throws Pausable, Exception {
        return TaskScope.firstSuccess(() -> {
            Task.sleep(5);
            return 42;
        });
    }

    @Test
    void theUserAndTheMdcAreTheTasksOwn() throws Exception {
        together(number -> {
            assertNull(SecurityContextHolder.getContext().getAuthentication());
            assertNull(MDC.get("request"));
            SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("user" + number, ""));
            MDC.put("request", "r" + number);
            Task.sleep(5);
            assertEquals("user" + number + " r" + number, whoAndWhat());
            assertEquals(whoAndWhat(), Task.callBlocking(ThreadBoundTest::whoAndWhat));
        });
    }

    @Test
    void aTransactionCoversItsTaskAndItsBlockingCallsWhileOthersWaitForThePool() throws Exception {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl("jdbc:h2:mem:bound");
            pool.setMaximumPoolSize(3);
            JdbcTemplate jdbc = new JdbcTemplate(pool);
            DataSourceTransactionManager transactions = new DataSourceTransactionManager(pool);
            jdbc.execute("create table entry (number int)");
            together(number -> {
                TransactionStatus transaction = transactions.getTransaction(null);
                jdbc.update("insert into entry values (?)", number);
                fanOut();
                Task.callBlocking(() -> jdbc.update("insert into entry values (?)", number));
                if (number % 2 == 0) {
                    transactions.commit(transaction);
                } else {
                    transactions.rollback(transaction);
                }
            });
            assertEquals(IntStream.range(0, TASKS).map(i -> i / 2 * 2).boxed().toList(),
                    jdbc.queryForList("select number from entry order by number", Integer.class));
        }
    }

    @Test
    void aSynchronisedCacheLoadsOnceWhileItsLoaderPauses() throws Exception {
        ConcurrentMapCache cache = new ConcurrentMapCache("rates");
        List<Integer> loads = new ArrayList<>();
        together(number -> assertEquals(42, cache.get("yen", () -> {
            loads.add(number);
            return Task.runBlocking(() -> fanOut());
        })));
        assertEquals(1, loads.size());
    }
}
