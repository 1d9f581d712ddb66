package shop;

import kilim.Fiber;
import kilim.Pausable;

/** Wants the same unusual state class as {@link Shop}, so that the two race to define it. */
class Scale {
    double weigh(float a, double b, long c) throws Pausable {
        return heavy(a, b, c);
    }

    private static double heavy(float a, double b, long c) throws Pausable {
        float d = a * 2;
        float e = a * 3;
        float f = a * 4;
        double g = b * 2;
        double h = b * 3;
        Fiber.yield();
        return a + b + c + d + e + f + g + h;
    }
}
