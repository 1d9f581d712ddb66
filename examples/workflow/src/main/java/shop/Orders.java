package shop;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.exceptions.ExecutionException;
import com.github.kagkarlsson.scheduler.exceptions.SerializationException;
import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceCurrentlyExecutingException;
import com.github.kagkarlsson.scheduler.exceptions.TaskInstanceNotFoundException;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionContext;
import com.github.kagkarlsson.scheduler.task.FailureHandler.OnFailureRetryLater;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs each order as a task of db-scheduler, whose data is the paused order. db-scheduler serialises it, gives it to
 * one process when it is due, and to another if that one dies.
 */
final class Orders {
    private static final Logger LOG = LoggerFactory.getLogger(Orders.class);
    private static final TaskDescriptor<Order> ORDER = TaskDescriptor.of("order", Order.class);
    private static final TaskDescriptor<Answer> ANSWER = TaskDescriptor.of("answer", Answer.class);

    // Short enough to watch. In production, make them ten to a hundred times as long.
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration HEARTBEAT = Duration.ofMillis(400);
    private static final Duration RETRY = Duration.ofMillis(500);

    private final Database database;
    private final Services services;
    private final Scheduler scheduler;

    Orders(Database database) {
        this.database = database;
        services = new Services(database);
        Task<Order> orders = Tasks.custom(ORDER).onFailure(new OnFailureRetryLater<>(RETRY)).execute(this::advance);
        Task<Answer> answers = Tasks.custom(ANSWER).onFailure(new OnFailureRetryLater<>(RETRY)).execute(this::deliver);
        scheduler = Scheduler.create(database, orders, answers)
                            .schedulerName(new SchedulerName.Fixed("process " + ProcessHandle.current().pid()))
                            .pollingInterval(POLL)
                            .heartbeatInterval(HEARTBEAT)
                            .enableImmediateExecution()
                            .build();
    }

    /** Returns the new order's id. It is cancelled if it needs an approval and has none within that time. */
    String place(String item, int price, Duration patience) {
        String id = "order-" + database.query("select nextval('order_numbers')").get(0);
        Order order = new Order(id, item, price, Instant.now().plus(patience));
        scheduler.scheduleIfNotExists(ORDER.instance(id).data(order).scheduledTo(Instant.now()));
        return id;
    }

    void answer(String id, Answer answer) {
        scheduler.scheduleIfNotExists(ANSWER.instance(id).data(answer).scheduledTo(Instant.now()));
    }

    boolean anyOpen() {
        return !database.query("select 1 from scheduled_tasks limit 1").isEmpty();
    }

    void start() {
        scheduler.start();
    }

    void stop() {
        scheduler.stop();
    }

    /** Runs an order to its next pause. If this throws, the last save stays as it is, and is tried again. */
    private CompletionHandler<Order> advance(TaskInstance<Order> task, ExecutionContext context) {
        Order order;
        try {
            order = task.getData();
        } catch (SerializationException unreadable) {
            LOG.warn("{} is left for a release that can read it: {}", task.getId(), unreadable.getCause().toString());
            return (run, row) -> row.reschedule(run, Instant.now().plus(RETRY));
        }
        order.services = services;
        if (!order.run()) {
            return (run, row) -> row.reschedule(run, order.due, order);
        }
        if (order.ex() != null) {
            throw new IllegalStateException(order.id + " failed", order.ex());
        }
        return (run, row) -> row.remove();
    }

    /** Stores an answer and wakes its order. */
    private CompletionHandler<Answer> deliver(TaskInstance<Answer> task, ExecutionContext context) {
        services.answers().settle(task.getId(), task.getData());
        try {
            scheduler.reschedule(ORDER.instanceId(task.getId()), Instant.now());
        } catch (TaskInstanceCurrentlyExecutingException | ExecutionException running) {
            // It may have looked for the answer already, so wake it once it has paused.
            return (run, row) -> row.reschedule(run, Instant.now().plus(RETRY));
        } catch (TaskInstanceNotFoundException ignored) {
            // The order has ended.
        }
        return (run, row) -> row.remove();
    }
}
