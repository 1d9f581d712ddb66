import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;
import probe.Program;

// only: weft
/** Pauses with no stack to spare, so that it overflows while frames are being saved or restored. */
public class ErrorsInTransit extends Program {
    static class AtTheEdge extends Continuation {
        int limit;
        int damaged;

        public void execute() throws Pausable {
            descend(0, "text", 0);
        }

        /** Each frame that sees the overflow tries to pause, with one frame more to spare than the last. */
        void descend(long depth, String text, long negated) throws Pausable {
            try {
                if (depth == limit) {
                    throw new StackOverflowError();
                }
                descend(depth + 1, text, -depth - 1);
            } catch (StackOverflowError e) {
                pauseTwice(depth, text);
            }
            damaged += depth + negated == 0 && text != null ? 0 : 1;
        }

        void pauseTwice(long depth, String text) throws Pausable {
            Fiber.yield();
            Fiber.yield();
            damaged += depth >= 0 && text != null ? 0 : 1;
        }
    }

    public void execute() throws Pausable {
        // The shallow run loads the state classes, which cannot be done at the edge.
        for (int limit : new int[] {3, -1, -1}) {
            check(!woven() || survives(limit), "a frame was lost or damaged");
            log(p(limit));
        }
    }

    static boolean survives(int limit) {
        AtTheEdge edge = new AtTheEdge();
        edge.limit = limit;
        int pauses = 0;
        // Resuming from deeper down makes the rewinding overflow too.
        while (!runBelow(edge, pauses % 2 * 20)) {
            pauses++;
        }
        return pauses >= 2 && edge.damaged == 0 && edge.ex() == null;
    }

    static boolean runBelow(Continuation continuation, int frames) {
        return frames == 0 ? continuation.run() : runBelow(continuation, frames - 1);
    }
}
