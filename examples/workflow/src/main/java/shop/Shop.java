package shop;

import java.time.Duration;

/** The command. SHOP_DATABASE is a JDBC URL; without it, the database is H2's, in the current folder. */
public final class Shop {
    private static final String H2 = "jdbc:h2:./shop;MODE=PostgreSQL;WRITE_DELAY=0";

    private Shop() {}

    public static void main(String[] arguments) throws Exception {
        try (Database database = new Database(System.getenv().getOrDefault("SHOP_DATABASE", H2))) {
            Orders orders = new Orders(database);
            if (arguments.length == 0) {
                demo(orders);
            } else if (arguments.length == 1 && arguments[0].equals("work")) {
                work(orders);
            } else if (arguments.length == 3 && arguments[0].equals("place")) {
                System.out.println(orders.place(arguments[1], Integer.parseInt(arguments[2]), Duration.ofDays(3)));
            } else if (arguments.length == 2 && arguments[0].equals("approve")) {
                orders.answer(arguments[1], Answer.YES);
            } else if (arguments.length == 2 && arguments[0].equals("reject")) {
                orders.answer(arguments[1], Answer.NO);
            } else {
                System.err.println("usage: shop [work | place ITEM PRICE | approve ORDER | reject ORDER]");
                System.exit(2);
            }
        }
    }

    /** Runs orders until the process is killed, which is safe at any moment. */
    private static void work(Orders orders) throws InterruptedException {
        orders.start();
        System.out.println("working");
        Thread.currentThread().join();
    }

    /** Finishes the open orders. If there are none, it first places one for each way that an order can end. */
    private static void demo(Orders orders) throws InterruptedException {
        if (!orders.anyOpen()) {
            Duration patience = Duration.ofSeconds(2);
            orders.place("kettle", 30, patience);
            orders.place("vase", 40, patience);
            orders.place("piano", 4000, patience);
            orders.place("desk", 200, patience);
            orders.answer(orders.place("bicycle", 300, Duration.ofMinutes(1)), Answer.YES);
            orders.answer(orders.place("sofa", 700, Duration.ofMinutes(1)), Answer.NO);
        }
        orders.start();
        while (orders.anyOpen()) {
            Thread.sleep(100);
        }
        orders.stop();
        System.out.println("every order has ended");
    }
}
