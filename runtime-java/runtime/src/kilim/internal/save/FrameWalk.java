package kilim.internal.save;

import java.util.ArrayList;
import java.util.List;
import kilim.State;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.Trace;

/**
 * Goes through the frames of one piece of a stack, outermost first. Each state says whose it is. A hand-written twin
 * has none, so the walk also follows each call, to see whether the next frame is its callee's and what {@code this} is
 * there.
 */
public final class FrameWalk {
    /** The last frame's call and its receiver. Before the first frame, the driver's call of the body. */
    Link link;
    Object receiver;
    /** The last frame, or null. */
    Frame frame;
    /** Whether the call before it goes straight to it. */
    boolean isCallee;

    private final PausedStack stack;
    private final int piece;
    private final State[] states;
    private final int end;
    private int next;

    FrameWalk(PausedStack stack, int piece) {
        this.stack = stack;
        this.piece = piece;
        states = stack.states();
        end = stack.start(piece + 1);
        next = stack.start(piece);
        receiver = stack.body(piece);
        link = Link.toBody(receiver);
    }

    /** The classes with initialisers that {@link #locations} uses. */
    public static Class<?>[] initialisedByLocations() {
        return new Class<?>[] {Site.Kind.class, Variable.Origin.class, Fields.class};
    }

    /** All the frames, innermost first, less those in which the runtime pauses. */
    public static List<Frame> shown(PausedStack stack) {
        List<Frame> all = new ArrayList<>();
        for (int piece = stack.count() - 1; piece >= 0; piece--) {
            List<Frame> frames = new ArrayList<>();
            for (FrameWalk walk = new FrameWalk(stack, piece); walk.step();) {
                frames.add(walk.frame);
            }
            for (int i = countShown(stack, piece) - 1; i >= 0; i--) {
                all.add(frames.get(i));
            }
        }
        return all;
    }

    /**
     * Where those are. Unless it is strict, it has a placeholder for a frame that does not know, and does not throw.
     */
    public static List<StackTraceElement> locations(PausedStack stack, int limit, boolean isStrict) {
        List<StackTraceElement> all = new ArrayList<>();
        for (int piece = stack.count() - 1; piece >= 0 && all.size() < limit; piece--) {
            int start = stack.start(piece);
            if (isStrict) {
                requireSites(stack, piece);
            }
            for (int i = start + countShown(stack, piece) - 1; i >= start && all.size() < limit; i--) {
                Site site = ClassTable.siteOf(stack.states()[i]);
                all.add(site == null ? new StackTraceElement("a class of an older Weft", "?", null, -1)
                                     : site.location());
            }
        }
        return all;
    }

    /** The site of a piece's state. It throws {@code IllegalStateException} if an older release wove its method. */
    static Site siteAt(PausedStack stack, int piece, int index) {
        Site site = ClassTable.siteOf(stack.states()[index]);
        if (site == null) {
            Site caller = index > stack.start(piece) ? ClassTable.siteOf(stack.states()[index - 1]) : null;
            throw tooOld(caller != null ? "the method that is called at " + caller.location()
                                        : "the code of " + stack.body(piece).getClass().getName());
        }
        return site;
    }

    /** Moves to the next frame, or returns false. */
    boolean step() {
        if (next == end) {
            if (frame == null) {
                requireSites(stack, piece);
            }
            return false;
        }
        State state = states[next];
        boolean repeats = frame != null && state.pc == frame.state.pc && state.table == frame.state.table;
        Site site = repeats ? frame.site : siteAt(stack, piece, next);
        next++;
        isCallee = link.goesTo(site.twin, receiver);
        frame = new Frame(site, state, isCallee ? link.selfIn(site.twin, receiver) : null);
        link = site.link;
        receiver = frame.receiver();
        return true;
    }

    /** An older release gave some frames no state at all. */
    static void requireSites(PausedStack stack, int piece) {
        for (int i = stack.start(piece); i < stack.start(piece + 1); i++) {
            siteAt(stack, piece, i);
        }
        Class<?> body = stack.body(piece).getClass();
        if (stack.start(piece) == stack.start(piece + 1) && ClassTable.isOld(body)) {
            throw tooOld("the code of " + body.getName());
        }
    }

    private static int countShown(PausedStack stack, int piece) {
        int end = stack.start(piece + 1);
        for (; end > stack.start(piece); end--) {
            Site site = ClassTable.siteOf(stack.states()[end - 1]);
            if (site == null || !Trace.isRuntime(site.location())) {
                break;
            }
        }
        return end - stack.start(piece);
    }

    private static Fields.Closed tooOld(String what) {
        return new Fields.Closed(what + " was woven by an older release of Weft, so its frames cannot be saved, "
                                         + "cloned or looked at. " + ClassTable.WEAVE_AGAIN,
                null);
    }
}
