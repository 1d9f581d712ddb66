package random;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Takes random programs through releases with random edits, and resumes every save of each release in each later one.
 * An edit that the weaver stops is dropped, so a program has up to four releases.
 *
 * <p>The arguments are the first seed, the number of programs, and how many faults of each kind to print.
 */
public final class RandomReleases {
    private static final int RELEASES = 4;
    private static final int BATCH = 250;

    private RandomReleases() {}

    public static void main(String[] arguments) throws Exception {
        long first = Long.parseLong(arguments[0]);
        int count = Integer.parseInt(arguments[1]);
        Report report = new Report();
        for (long start = first; start < first + count; start += BATCH) {
            LongStream seeds = LongStream.range(start, Math.min(start + BATCH, first + count));
            run(seeds.mapToObj(seed -> new History(seed, report)).toList(),
                    Files.createDirectory(Path.of("from-" + start)));
        }
        System.exit(report.print(count, Integer.parseInt(arguments[2])) ? 0 : 1);
    }

    private static void run(List<History> histories, Path folder) throws Exception {
        Builder earlier = null;
        for (int release = 1; release <= RELEASES; release++) {
            Builder builder = new Builder(folder.resolve("release-" + release), folder.resolve("weft.saves"));
            builder.compile(histories.stream().map(History::draft).toList());
            ClassLoader unaided = builder.weaveWithoutRecord();
            Map<String, String> errors = earlier == null ? Map.of() : builder.check();
            for (History history : histories) {
                history.tryWithoutRecord(unaided);
                if (earlier != null) {
                    history.judgeBuild(errors.get(history.name));
                }
            }
            for (String stopped : errors.keySet()) {
                builder.revert(stopped, earlier);
            }
            // Nothing comes after the last, so it need not be recorded.
            ClassLoader loader = release < RELEASES ? builder.weaveAndRecord() : builder.weaveWithRecord();
            for (History history : histories) {
                if (!errors.containsKey(history.name)) {
                    history.release(loader);
                }
            }
            earlier = builder;
        }
    }
}
