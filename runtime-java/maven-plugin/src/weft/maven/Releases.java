package weft.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import weft.tools.BuildStep;

/** One project's record of releases, in one run of Maven. */
final class Releases {
    static final String RECORDING_COMMAND = "mvn package -Dweft.record";

    /** The phases from package on, and the goals that make an archive. */
    private static final String PACKAGING = "package|.*integration-test|verify|install|deploy|.*:(jar|war)(@.*)?";

    private final MavenSession session;
    private final File record;
    private final Path target;
    /** It exists if the main classes were last woven with a record. */
    private final Path marker;

    Releases(MavenSession session, MavenProject project) {
        this.session = session;
        record = new File(project.getBasedir(), BuildStep.RECORD);
        target = new File(project.getBuild().getDirectory()).toPath();
        marker = target.resolve("weft/woven-with-record");
    }

    void applyTo(BuildStep step) {
        step.useRecord(record, isRecording());
    }

    /**
     * Classes are woven in place, and those that were woven without a record cannot be checked against one. So when the
     * record comes or goes, this makes the compiler's plugin take every source for a new one.
     */
    void recompileIfNeeded() throws IOException {
        if (isUsed() != Files.exists(marker)) {
            Files.deleteIfExists(
                    target.resolve("maven-status/maven-compiler-plugin/compile/default-compile/inputFiles.lst"));
        }
    }

    /** Notes that the main classes have been woven. */
    void noteWoven() throws IOException {
        if (isUsed()) {
            Files.createDirectories(marker.getParent());
            Files.write(marker, new byte[0]);
        } else {
            Files.deleteIfExists(marker);
        }
    }

    boolean willBePackaged() {
        String goals = session.getGoals().isEmpty() ? session.getTopLevelProject().getDefaultGoal()
                                                    : String.join(" ", session.getGoals());
        return goals != null && goals.matches("(?s)(.*\\s)?(" + PACKAGING + ")(\\s.*)?");
    }

    private boolean isUsed() {
        return isRecording() || record.exists();
    }

    /** Only the command line can ask for this. In a POM, it would record every build. */
    private boolean isRecording() {
        return Boolean.parseBoolean(session.getUserProperties().getProperty("weft.record"));
    }
}
