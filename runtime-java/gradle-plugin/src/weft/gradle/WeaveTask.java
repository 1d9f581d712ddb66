package weft.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;
import weft.tools.BuildReport;
import weft.tools.BuildStep;

/** Weaves what all the compilers of a source set wrote into one new folder. Theirs stay as they are. */
@CacheableTask
public abstract class WeaveTask extends DefaultTask implements Settings {
    /** Gradle calls this. */
    @Inject
    public WeaveTask() {
        getRecording().convention(false);
    }

    /**
     * Says what to weave.
     *
     * @return the compilers' folders
     */
    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    @SkipWhenEmpty
    @IgnoreEmptyDirectories
    public abstract ConfigurableFileCollection getClasses();

    /**
     * Says where the result goes.
     *
     * @return the folder for all the classes, changed or not
     */
    @OutputDirectory public abstract DirectoryProperty getDestinationDirectory();

    /**
     * Names the record of releases, which only the main classes have.
     *
     * @return the file, which need not exist
     */
    @InputFiles @Optional @PathSensitive(PathSensitivity.NONE) public abstract RegularFileProperty getRecord();

    /**
     * Says whether to add to the record.
     *
     * @return true for the task {@code recordSaves}
     */
    @Input public abstract Property<Boolean> getRecording();

    /**
     * Says where to leave the warning about versions that are not recorded. As an output, it is there for whoever
     * packages the classes even if this task was up to date or came from the cache.
     *
     * @return the file, which is empty if there is nothing to say
     */
    @OutputFile @Optional public abstract RegularFileProperty getUnrecordedWarning();

    /**
     * Gradle provides this.
     *
     * @return the service that copies files
     */
    @Inject protected abstract FileSystemOperations getFileOperations();

    /**
     * Does the work.
     *
     * @throws IOException if the weaver cannot be run
     */
    @TaskAction
    public void weave() throws IOException {
        File folder = getDestinationDirectory().get().getAsFile();
        getFileOperations().sync(copy -> copy.from(getClasses()).into(folder));
        BuildStep step = Steps.prepare(this);
        if (getRecord().isPresent()) {
            step.useRecord(getRecord().get().getAsFile(), getRecording().get());
        }
        BuildReport report = step.weaveClasses(folder, folder);
        Steps.tell(report, folder.getName(), getLogger(), LogLevel.LIFECYCLE);
        if (getUnrecordedWarning().isPresent()) {
            String warning = report.unrecordedWarning("gradle " + Releases.RECORDING_TASK);
            Files.write(getUnrecordedWarning().get().getAsFile().toPath(), warning.getBytes(StandardCharsets.UTF_8));
        }
    }
}
