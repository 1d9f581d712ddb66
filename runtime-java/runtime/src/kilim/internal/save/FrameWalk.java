package kilim.internal.save;

import java.util.ArrayList;
import java.util.List;
import kilim.State;
import kilim.internal.frames.PausedStack;

/**
 * Finds out which method each state of a piece belongs to, since a state does not say. It starts at the body, and goes
 * from each site to its callee. A call that it has not met before is followed in the piece's stack trace.
 */
public final class FrameWalk {
    private final PausedStack pieces;
    private final int piece;
    private final List<Frame> frames = new ArrayList<>();
    private int nextState;
    /** The call to follow, or null after a frame that has no table. */
    private Link link;
    private Object receiver;

    private FrameWalk(PausedStack pieces, int piece) {
        this.pieces = pieces;
        this.piece = piece;
        nextState = pieces.start(piece);
        receiver = pieces.body(piece);
        link = Link.toBody(receiver);
    }

    /** A frame for each element of the piece's trace, outermost first. */
    public static List<Frame> along(StackTraceElement[] trace, PausedStack pieces, int piece) {
        return new FrameWalk(pieces, piece).follow(trace);
    }

    /** The frames, outermost first, at least as far as the first of the runtime's leaves. */
    static List<Frame> of(PausedStack pieces, int piece) {
        FrameWalk walk = new FrameWalk(pieces, piece);
        return walk.followKnownLinks() ? walk.frames : along(pieces.trace(piece), pieces, piece);
    }

    private boolean followKnownLinks() {
        while (link != null) {
            Twin twin = link.knownTarget(receiver);
            if (twin == null) {
                return false;
            }
            enter(twin);
            if (twin.leaf != null) {
                return nextState == pieces.start(piece + 1);
            }
        }
        return false;
    }

    private List<Frame> follow(StackTraceElement[] trace) {
        int firstUnknown = trace.length;
        for (int level = 0; level < trace.length; level++) {
            Twin twin = twinOf(trace[trace.length - 1 - level]);
            if (twin != null && link != null && firstUnknown > level && link.knownTarget(receiver) != twin) {
                link.learn(receiver, twin);
            }
            enter(twin);
            firstUnknown = link == null ? Math.min(firstUnknown, level) : firstUnknown;
        }
        if (nextState != pieces.start(piece + 1)) { // a method without a table has a state, so the rest is out of step
            frames.subList(firstUnknown, trace.length).forEach(frame -> frame.site = null);
        }
        return frames;
    }

    private void enter(Twin twin) {
        Frame frame = new Frame(piece, frames.size());
        Twin.Code code = twin == null || twin.leaf != null ? null : twin.code();
        frames.add(frame);
        frame.twin = twin;
        frame.site = code == null ? null : siteIn(code);
        if (frame.site != null) {
            frame.state = code.savesState ? pieces.states()[nextState++] : null;
            frame.self = link == null ? null : link.selfIn(twin, receiver);
        }
        link = frame.site == null ? null : frame.site.link;
        receiver = frame.site == null ? null : frame.receiver();
    }

    private Site siteIn(Twin.Code code) {
        if (!code.savesState) {
            return code.sites[0];
        }
        State state = nextState < pieces.start(piece + 1) ? pieces.states()[nextState] : null;
        return state == null ? null : code.siteOf(state);
    }

    /**
     * A trace has no descriptors, so overloads are told apart by the call, or else by the state. Null if that fails.
     */
    private Twin twinOf(StackTraceElement element) {
        Class<?> owner = link == null ? null : link.findClass(element.getClassName(), receiver);
        owner = owner != null ? owner : Link.load(element.getClassName(), pieces.body(piece).getClass());
        List<Twin> candidates;
        try {
            candidates =
                    new ArrayList<>(ClassTable.of(owner == null ? Object.class : owner).named(element.getMethodName()));
        } catch (NoClassDefFoundError optional) {
            return null; // another method names a class that is absent, which hides them all from reflection
        }
        if (candidates.size() > 1 && link != null && candidates.stream().anyMatch(this::isReached)) {
            candidates.removeIf(twin -> !isReached(twin));
        }
        if (candidates.size() > 1) {
            candidates.removeIf(twin -> twin.code() == null || siteIn(twin.code()) == null);
        }
        return candidates.size() == 1 ? candidates.get(0) : null;
    }

    private boolean isReached(Twin twin) {
        return receiver != null && Closure.isLambda(receiver) ? link.reaches(twin, receiver)
                                                              : link.callee.digest == Twin.shortened(twin.digest);
    }
}
