package random;

import java.io.ObjectStreamException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import random.Deployment.Save;
import random.Edit.Build;
import random.Edit.Course;

/** The releases of one program, which depend only on its seed and on which of them the weaver allows. */
final class History {
    private static final int MOST_EDITS = 3;

    private static final class Version {
        final Program program;
        final Listing listing;
        /** All since the first release. */
        final List<Edit> edits;
        Deployment withoutRecord;
        Deployment withRecord;

        Version(Program program, List<Edit> edits) {
            this.program = program;
            this.edits = edits;
            listing = new Listing(program);
        }

        List<Edit> editsSince(Version old) {
            return edits.subList(old.edits.size(), edits.size());
        }
    }

    final String name;
    private final long seed;
    private final Random random;
    private final Report report;
    private final List<Version> released = new ArrayList<>();
    private Version draft;
    private Version second;

    History(long seed, Report report) {
        this.seed = seed;
        this.report = report;
        name = "Flow" + seed;
        // The first numbers from neighbouring seeds are alike.
        random = new Random(new Random(seed).nextLong());
    }

    /** Writes the first version, or edits the last one that was released. */
    Program draft() {
        if (draft == null) {
            writeFirstTwo();
        } else if (second != null) {
            draft = second;
            second = null;
        } else {
            Version last = released.get(released.size() - 1);
            Program program = last.program.copy();
            List<Edit> edits = new ArrayList<>(last.edits);
            for (int count = 1 + random.nextInt(MOST_EDITS); count > 0; count--) {
                edits.add(new Editor(random, program).edit());
            }
            draft = new Version(program, edits);
        }
        return draft.program;
    }

    /** The seed names the first edit, and the program is made to suit it, so even a short run has each edit alone. */
    private void writeFirstTwo() {
        Edit edit = Edit.values()[(int) (seed % Edit.values().length)];
        while (second == null) {
            Program program = new Program(name);
            new Author(random, program).write();
            Program edited = program.copy();
            if (new Editor(random, edited).make(edit)) {
                draft = new Version(program, List.of());
                second = new Version(edited, List.of(edit));
            }
        }
    }

    /** Each old save must resume exactly in the draft, or be refused. */
    void tryWithoutRecord(ClassLoader loader) throws Exception {
        draft.withoutRecord = new Deployment(name, draft.listing, loader);
        for (Version old : released) {
            resumeAll(old, false);
        }
    }

    /** @param errors what the weaver said against the draft, or null */
    void judgeBuild(String errors) {
        report.count(errors == null ? Report.BUILT : Report.STOPPED);
        if (draft.edits.size() != 1) {
            return;
        }
        Edit edit = draft.edits.get(0);
        report.countAlone(edit, errors == null);
        if (edit.build == Build.PASSES && errors != null) {
            fault(released.get(0), "the build stopped", errors);
        } else if (edit.build == Build.FAILS && errors == null) {
            fault(released.get(0), "the build passed", "");
        }
    }

    /** Each old save must resume in the draft, which the weaver has allowed. */
    void release(ClassLoader loader) throws Exception {
        draft.withRecord = new Deployment(name, draft.listing, loader);
        for (Version old : released) {
            resumeAll(old, true);
        }
        released.add(draft);
    }

    /** Reports the first fault of each kind. */
    private void resumeAll(Version old, boolean recorded) {
        Deployment from = recorded ? old.withRecord : old.withoutRecord;
        Deployment to = recorded ? draft.withRecord : draft.withoutRecord;
        Set<String> kinds = new HashSet<>();
        for (Save save : from.saves) {
            List<Event> oldRun = from.runs.get(save.input());
            List<Event> before = oldRun.subList(0, save.eventsBefore());
            List<Event> after = List.of();
            String fault;
            try {
                Workflow restored = read(to, save, recorded);
                if (restored == null) {
                    continue;
                }
                after = to.finish(restored, before.size() % 4);
                Oracle oracle = new Oracle(oldRun, to.runs.get(save.input()), before, after);
                fault = recorded ? judgeCarried(oracle, old) : judgeUnaided(oracle);
            } catch (Exception | LinkageError e) {
                fault = "threw " + e + (e.getCause() == null ? "" : ", from " + e.getCause());
            }
            if (fault != null && kinds.add(kindOf(fault))) {
                fault(old, (recorded ? "with" : "without") + " a record, " + kindOf(fault),
                        fault + "\ninput " + save.input() + "\nbefore the save " + before + "\nafter it " + after
                                + "\n");
            }
        }
    }

    private static String kindOf(String fault) {
        return fault.split(":")[0];
    }

    /** Null if it is refused, and may be. */
    private Workflow read(Deployment to, Save save, boolean recorded) throws Exception {
        try {
            return to.read(save.bytes());
        } catch (ObjectStreamException e) {
            if (recorded) {
                throw e;
            }
            report.count(Report.REFUSED);
            return null;
        }
    }

    private String judgeUnaided(Oracle oracle) {
        report.count(Report.RESUMED);
        String fault = oracle.checkExact();
        return fault != null ? fault : oracle.checkLambdas((kept, called) -> false);
    }

    private String judgeCarried(Oracle oracle, Version old) {
        // Of two statements that are alike, either may be the one that was edited.
        boolean exact = draft.editsSince(old).stream().allMatch(edit -> edit.course == Course.KEPT)
                        && !old.listing.hasDuplicates();
        report.count(exact ? Report.CARRIED_EXACTLY : Report.CARRIED);
        if (old != released.get(released.size() - 1)) {
            report.count(Report.CARRIED_FAR);
        }
        String fault = oracle.checkCounts(old.listing, draft.listing, draft.program.movedFailure);
        if (fault == null && exact) {
            fault = oracle.checkExact();
        }
        // A lambda that takes the place of one that has gone cannot be told from an edit of its body.
        Oracle.Rewording rewording = (kept, called)
                -> identityIn(kept).equals(identityIn(called))
                           || !exact && draft.listing.countText(kept) < old.listing.countText(kept)
                                      && draft.listing.countText(called) > old.listing.countText(called);
        return fault != null ? fault : oracle.checkLambdas(rewording);
    }

    private static String identityIn(String text) {
        return text.split("\\.")[0];
    }

    private void fault(Version old, String kind, String details) {
        List<Edit> edits = draft.editsSince(old);
        report.fault(kind + (edits.size() == 1 ? ", after " + edits.get(0) : ", after several edits"),
                "SEED=" + seed + " COUNT=1, edits " + edits + "\n" + details + "--- old\n" + old.listing.source()
                        + "--- new\n" + draft.listing.source());
    }
}
