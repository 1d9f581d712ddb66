import java.lang.ref.WeakReference;
import kilim.Pausable;
import probe.Program;

// only: weft
/** Neither a paused stack nor a state object kept for reuse holds on to what the program has let go. */
public class DeadObjects extends Program {
    private WeakReference<Object> watched;
    private boolean collectWhilePaused;

    static class Holder {
        void pause() throws Pausable {
            p();
        }
    }

    public void execute() throws Pausable {
        deadAtThePause();
        held(3, false);
        expectCollected("after returning");
        try {
            held(3, true);
        } catch (IllegalStateException e) {
            expectCollected("after unwinding");
        }
        droppedWhileRunning();
        watch(new Holder()).pause();
        expectCollected("as a receiver");
    }

    void deadAtThePause() throws Pausable {
        Object dead = watch(new Object());
        log(dead != null);
        collectWhilePaused = true;
        p();
        collectWhilePaused = false;
    }

    void held(int depth, boolean throwing) throws Pausable {
        Object value = depth == 1 ? watch(new Object()) : "other";
        if (depth > 0) {
            held(depth - 1, throwing);
        } else {
            log(throwing ? fail("unwinds") : p(0));
        }
        log(value != null);
    }

    void droppedWhileRunning() throws Pausable {
        Object value = watch(new Object());
        p();
        log(value != null);
        value = null;
        expectCollected("after being restored and dropped");
    }

    protected void whilePaused() {
        if (collectWhilePaused) {
            collectWhilePaused = false;
            expectCollected("while dead at a pause");
        }
    }

    <T> T watch(T value) {
        watched = new WeakReference<Object>(value);
        return value;
    }

    void expectCollected(String when) {
        for (int i = 0; i < 3 && watched.get() != null; i++) {
            System.gc();
        }
        check(watched.get() == null, "an object is kept alive " + when);
    }
}
