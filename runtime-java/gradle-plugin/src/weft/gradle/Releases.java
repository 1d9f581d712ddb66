package weft.gradle;

import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFile;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;
import weft.tools.BuildStep;

/** Connects a project's record of releases to the tasks that weave and package its main classes. */
final class Releases {
    static final String RECORDING_TASK = "recordSaves";

    private Releases() {}

    /** Both tasks weave the main classes. The second does so only to record them, and nothing uses its copy. */
    static void connect(Project project, TaskProvider<WeaveTask> weave, TaskProvider<WeaveTask> recording) {
        RegularFile record = project.getLayout().getProjectDirectory().file(BuildStep.RECORD);
        DirectoryProperty build = project.getLayout().getBuildDirectory();
        recording.configure(task -> {
            task.setGroup("build");
            task.setDescription("Adds this version of the main classes to " + BuildStep.RECORD + ".");
            task.getDestinationDirectory().convention(build.dir("weft/recorded/main"));
            task.getRecord().convention(record);
            task.getRecording().set(true);
            task.getOutputs().file(record); // or Gradle might go on with what it remembers of the file
            task.doNotTrackState("the record is a source file, which no cache may replace");
        });
        weave.configure(task -> {
            task.getRecord().convention(record);
            task.getUnrecordedWarning().convention(build.file("weft/unrecorded.txt"));
            task.mustRunAfter(recording);
        });

        // An action of the archive's own task would not run when that is up to date.
        TaskProvider<WarningTask> warn = project.getTasks().register("warnOfUnrecordedSaves", WarningTask.class,
                task -> task.getWarning().set(weave.flatMap(WeaveTask::getUnrecordedWarning)));
        project.getTasks().withType(Jar.class).configureEach(archive -> {
            if (!archive.getName().matches("(?i).*(sources|javadoc|testFixtures)Jar")) {
                archive.finalizedBy(warn);
            }
        });
    }
}
