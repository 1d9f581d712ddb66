package shop;

import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** Needs each kind of load-time work: twins in classes that never say "kilim", and state classes of both kinds. */
public class Shop extends Continuation {
    private final StringBuilder receipt = new StringBuilder();

    interface Price {
        int of(int count) throws Pausable;
    }

    static class Slow implements Price {
        @Override
        public int of(int count) throws Pausable {
            Fiber.yield();
            return count;
        }
    }

    /** No runtime ships a state class for these locals. */
    static double unusualShape(float a, double b, long c) throws Pausable {
        float d = a + 1;
        float e = a + 2;
        float f = a + 3;
        double g = b + 1;
        double h = b + 2;
        Fiber.yield();
        return a + b + c + d + e + f + g + h;
    }

    @Override
    public void execute() throws Pausable {
        for (Price price : new Price[] {new Slow(), new Doubled(), new Inherited(), Quiet.lambda()}) {
            int amount = price.of(7);
            receipt.append(amount).append(' ');
        }
        double total = unusualShape(1, 2, 3);
        receipt.append(total).append(' ').append(new Scale().weigh(1, 2, 3));
    }

    /** What was computed, and how many pauses it took. */
    public static String checkOut() {
        Shop shop = new Shop();
        int pauses = 0;
        while (!shop.run()) {
            pauses++;
        }
        if (shop.ex() != null) {
            throw new IllegalStateException(shop.ex());
        }
        return shop.receipt + " in " + pauses;
    }

    public static void main(String[] args) {
        System.out.println(checkOut());
    }
}
