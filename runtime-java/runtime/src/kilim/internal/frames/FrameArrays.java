package kilim.internal.frames;

import kilim.State;

/** The rare changes to a fiber's array of frames. {@code Fiber} explains the array. */
public final class FrameArrays {
    private static final int MAX_SPARES = 16;
    private static final int MAX_RENEWED = 1024;

    private FrameArrays() {}

    /** Loads this class, which must not be left to a moment when the stack or the heap is full. */
    public static void prepare() {}

    /**
     * Puts the frames that were saved from index {@code first} on in order, when there are more or fewer than before.
     */
    public static void rearrange(State[] all, int first, int oldDepth, int newDepth) {
        if (newDepth > oldDepth) { // turn the middle part to run innermost first as the spill does, then turn it all
            reverse(all, first, oldDepth);
            reverse(all, first, newDepth);
            return;
        }
        // Fewer came, and they end at the old depth: move them down to the floor, and let go of surplus spares.
        for (int to = first, from = first + oldDepth - newDepth; from < oldDepth; to++, from++) {
            State spare = all[to];
            all[to] = all[from];
            all[from] = spare;
        }
        for (int i = newDepth + MAX_SPARES; i < all.length && all[i] != null; i++) {
            all[i] = null;
        }
    }

    /**
     * Copies the frames of a fiber that pauses often, so that they stay in the young generation. There G1 stores a
     * reference with no memory fence, and no card for another thread to scan.
     */
    static State[] renewed(State[] frames) {
        if (frames.length > MAX_RENEWED) {
            return frames;
        }
        try {
            State[] young = frames.clone();
            for (int i = 0; i < young.length && young[i] != null; i++) {
                young[i] = State.copyOf(young[i]);
            }
            return young;
        } catch (VirtualMachineError full) {
            return frames; // they serve as well
        }
    }

    /** The same for the bodies of its segments. */
    static Object[] renewedBodies(Object[] bodies) {
        try {
            return bodies.length > MAX_RENEWED ? bodies : bodies.clone();
        } catch (VirtualMachineError full) {
            return bodies;
        }
    }

    private static void reverse(State[] all, int start, int end) {
        for (int low = start, high = end - 1; low < high; low++, high--) {
            State state = all[low];
            all[low] = all[high];
            all[high] = state;
        }
    }
}
