package weft.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.gradle.api.artifacts.transform.CacheableTransform;
import org.gradle.api.artifacts.transform.InputArtifact;
import org.gradle.api.artifacts.transform.TransformAction;
import org.gradle.api.artifacts.transform.TransformOutputs;
import org.gradle.api.artifacts.transform.TransformParameters;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.logging.Logging;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import weft.tools.BuildReport;

/** Makes the woven copy of one dependency. Gradle keeps it in its own cache. */
@CacheableTransform
public abstract class WeaveTransform implements TransformAction<WeaveTransform.Parameters> {
    /** What the transform depends on, beside its jar. */
    public interface Parameters extends TransformParameters, Settings {
        /**
         * Lists all the jars that are to be woven. Each run takes them together, since they may call each other.
         *
         * @return the originals
         */
        @Classpath ConfigurableFileCollection getLibraries();
    }

    /** Gradle calls this. */
    @Inject
    public WeaveTransform() {}

    /**
     * Gradle provides this.
     *
     * @return the original
     */
    @InputArtifact @PathSensitive(PathSensitivity.NAME_ONLY) public abstract Provider<FileSystemLocation> getInput();

    @Override
    public void transform(TransformOutputs outputs) {
        File original = getInput().get().getAsFile();
        File woven = outputs.file(original.getName());
        Map<File, File> copies = new LinkedHashMap<>();
        copies.put(original, woven);
        for (File library : getParameters().getLibraries()) {
            copies.putIfAbsent(library, null);
        }
        try {
            BuildReport report = Steps.prepare(getParameters()).weaveLibraries(copies, new File(woven + ".scratch"));
            String names = copies.keySet().stream().map(File::getName).collect(Collectors.joining(", "));
            Steps.tell(report, names, Logging.getLogger(WeaveTransform.class), LogLevel.INFO);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
