package weft.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Prints the warning that a {@link WeaveTask} has left, if any. */
@UntrackedTask(because = "it only prints")
public abstract class WarningTask extends DefaultTask {
    /** Gradle calls this. */
    @Inject
    public WarningTask() {}

    /**
     * Says what to print.
     *
     * @return the file, which is missing if there were no classes to weave
     */
    @InputFiles public abstract RegularFileProperty getWarning();

    /**
     * Does the work.
     *
     * @throws IOException if the file cannot be read
     */
    @TaskAction
    public void warn() throws IOException {
        File file = getWarning().get().getAsFile();
        if (file.length() > 0) {
            getLogger().warn("{}", new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8));
        }
    }
}
