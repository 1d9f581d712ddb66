package trial;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import probe.Program;

/**
 * The base of the programs that {@code harness.random.LoopWriter} writes. At every pause the program is looked at,
 * saved, saved to a stream that breaks, restored and copied. The restored one and the copy then run to their ends, and
 * each must log what the first run did, which never paused. Then the original goes on, or with the schedule "moving",
 * another restored one or copy does.
 */
public abstract class Trial extends Program {
    private static final Pattern PLACE = Pattern.compile("\\(\\w+\\.java:\\d+\\)");
    /** Copies that run after the original has ended. */
    private static final List<Runnable> LATE = new ArrayList<>();
    private static Class<?> begun;
    private static String unbroken;

    /** Whether it changes objects that a clone would share, and so needs a deep copy. */
    protected abstract boolean changesObjects();

    /**
     * Whether it adds to or removes from a static collection that it loops over. That cannot be undone after a copy.
     */
    protected abstract boolean reshapesStatics();

    /** Whether it does anything for which the runtime may refuse to save or copy it. */
    protected abstract boolean mayBeRefused();

    @Override
    protected final void afterRun(String log) {
        if (begun != getClass()) {
            begun = getClass();
            unbroken = log;
        } else if (log.equals(unbroken)) {
            LATE.forEach(Runnable::run);
        }
        LATE.clear();
    }

    @Override
    protected final Program successor(String when, Random choices) {
        Counts.attempt("pause");
        check(!isDone(), "it is paused, and says that it is done");
        check(!pausedFrames().isEmpty(), "it is paused, and has no frames");
        byte[] saved = save();
        if (saved != null) {
            failToSave(choices.nextInt(saved.length));
        }
        if (!reshapesStatics()) {
            race("the restored one", restore(saved), choices);
            race("the copy", duplicate(), choices);
        }
        // A second move copies one that has not run since it was made.
        Trial next = this;
        for (int moves = when.equals("moving") ? 1 + choices.nextInt(4) / 3 : 0; moves > 0; moves--) {
            Trial moved = choices.nextInt(3) == 0 ? next.duplicate() : restore(next == this ? saved : next.save());
            next = moved == null ? next : moved;
        }
        return next;
    }

    /** Runs a copy before the original goes on, or now and then after it has ended. */
    private void race(String name, Trial copy, Random choices) {
        if (copy == null) {
            return;
        }
        String place = name + " from " + Arrays.toString(pausedStack());
        Runnable log = bookmark();
        Runnable statics = Statics.bookmark(getClass());
        Runnable rewind = () -> {
            log.run();
            statics.run();
        };
        if (choices.nextInt(8) == 0) {
            LATE.add(() -> {
                rewind.run();
                copy.expectUnbrokenLog(place + ", run last");
            });
        } else {
            copy.expectUnbrokenLog(place);
            rewind.run();
        }
    }

    private void expectUnbrokenLog(String name) {
        String[] wanted = unbroken.split("\n");
        String[] actual = finish().split("\n");
        // The last line is unlike any other, so a shorter log differs before it runs out.
        for (int i = 0; i < wanted.length; i++) {
            if (!wanted[i].equals(actual[i])) {
                throw new AssertionError(name + " logs '" + actual[i] + "' for '" + wanted[i] + "'");
            }
        }
        check(isDone(), name + " has ended, and says that it is not done");
    }

    /** Null if it is refused, as for the next two. */
    private byte[] save() {
        Counts.attempt("save");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(this);
        } catch (NotSerializableException refusal) {
            return refused("save", refusal);
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
        return bytes.toByteArray();
    }

    private Trial restore(byte[] saved) {
        if (saved == null) {
            return null;
        }
        Counts.attempt("restore");
        try {
            return (Trial) new ObjectInputStream(new ByteArrayInputStream(saved)).readObject();
        } catch (InvalidObjectException refusal) {
            return refused("restore", refusal);
        } catch (IOException | ClassNotFoundException failure) {
            throw new AssertionError(failure);
        }
    }

    private Trial duplicate() {
        String action = changesObjects() ? "copy" : "clone";
        Counts.attempt(action);
        try {
            return changesObjects() ? new DeepCopier(this).copy() : (Trial) clone();
        } catch (CloneNotSupportedException refusal) {
            return refused(action, refusal);
        } catch (UncheckedIOException mapperFailure) {
            return excused(action, mapperFailure);
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }

    private <T> T refused(String action, Exception refusal) {
        if (!PLACE.matcher(String.valueOf(refusal.getMessage())).find()) {
            throw new AssertionError("a refusal to " + action + " names no line", refusal);
        }
        return excused(action, refusal);
    }

    private <T> T excused(String action, Exception refusal) {
        if (!mayBeRefused()) {
            Counts.groundless(getClass(), action, refusal);
        }
        Counts.refusal(action, refusal);
        return null;
    }

    private void failToSave(int room) {
        OutputStream disk = new OutputStream() {
            private int written;

            @Override
            public void write(int value) throws IOException {
                if (written++ >= room) {
                    throw new IOException("the disk is full");
                }
            }
        };
        try (ObjectOutputStream out = new ObjectOutputStream(disk)) {
            out.writeObject(this);
        } catch (IOException expected) {
            return;
        }
        throw new AssertionError("a second save of one pause is shorter, or it hid the stream's failure");
    }
}
