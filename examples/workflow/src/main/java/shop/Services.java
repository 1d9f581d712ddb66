package shop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an order calls. None of it is serialisable. The warehouse, the bank and the mail are simulated in a table. */
record Services(Warehouse warehouse, Bank bank, Mail mail, Answers answers) {
    private static final Logger LOG = LoggerFactory.getLogger(Services.class);

    Services(Database database) {
        this(new Warehouse(database), new Bank(database), new Mail(database), new Answers(database));
    }

    record Warehouse(Database database) {
        void reserve(String key, String item) {
            once(database, key, "reserve " + item);
        }

        void release(String key, String item) {
            once(database, key, "release " + item);
        }

        void ship(String key, String item) throws Refusal {
            if (item.equals("vase")) {
                throw new Refusal("the vase broke");
            }
            once(database, key, "ship " + item);
        }
    }

    record Bank(Database database) {
        void charge(String key, int amount) throws Refusal {
            if (amount > 1000) {
                throw new Refusal("the card was declined");
            }
            once(database, key, "charge " + amount);
        }

        void refund(String key, int amount) {
            once(database, key, "refund " + amount);
        }
    }

    record Mail(Database database) {
        void send(String key, String to, String text) {
            once(database, key, "tell the " + to + ": " + text);
        }
    }

    record Answers(Database database) {
        boolean has(String order) {
            return !database.query("select answer from answers where order_id = ?", order).isEmpty();
        }

        /** Returns the order's first answer, which is this one if it had none. */
        Answer settle(String order, Answer answer) {
            database.update("insert into answers values (?, ?) on conflict do nothing", order, answer.name());
            return Answer.valueOf(database.query("select answer from answers where order_id = ?", order).get(0));
        }
    }

    /** Commits by itself, as another system would, and its reply takes a while to arrive. */
    private static void once(Database database, String key, String effect) {
        String insert = "insert into effects (effect_key, effect) values (?, ?) on conflict do nothing";
        boolean isNew = database.update(insert, key, effect) == 1;
        LOG.info("{}: {}", key, isNew ? effect : "ignored a repeat");
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
    }
}
