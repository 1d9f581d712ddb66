package weft.gradle;

import java.util.ArrayList;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.plugins.JavaBasePlugin;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;

/** The plugin {@code weft}. It gives each source set a {@link WeaveTask}, whose output replaces the compilers'. */
public final class WeftPlugin implements Plugin<Project> {
    /** Gradle calls this. */
    public WeftPlugin() {}

    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(JavaBasePlugin.class);
        WeftExtension extension = project.getExtensions().create("weft", WeftExtension.class);
        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        sourceSets.all(sourceSet -> register(project, extension, sourceSet));

        // By then the plugins of other languages have added their folders, and the script has named its dependencies.
        project.afterEvaluate(evaluated -> sourceSets.all(sourceSet -> {
            replaceOutput(project, sourceSet);
            new Dependencies(project, extension, sourceSet).weaveThoseNamed();
        }));
    }

    private static String taskName(SourceSet sourceSet) {
        return sourceSet.getTaskName("weave", null);
    }

    private static void register(Project project, WeftExtension extension, SourceSet sourceSet) {
        TaskProvider<WeaveTask> weave = registerTask(project, extension, sourceSet, taskName(sourceSet));
        weave.configure(task -> {
            task.setDescription("Weaves the pausable methods of " + sourceSet.getName() + ".");
            task.getDestinationDirectory().convention(
                    project.getLayout().getBuildDirectory().dir("classes/woven/" + sourceSet.getName()));
        });
        if (SourceSet.isMain(sourceSet)) {
            Releases.connect(project, weave, registerTask(project, extension, sourceSet, Releases.RECORDING_TASK));
        }
    }

    private static TaskProvider<WeaveTask> registerTask(
            Project project, WeftExtension extension, SourceSet sourceSet, String name) {
        return project.getTasks().register(name, WeaveTask.class, task -> {
            task.getClasspath().from(project.provider(sourceSet::getCompileClasspath));
            new Dependencies(project, extension, sourceSet)
                    .describe(task,
                            project.getConfigurations().getByName(sourceSet.getCompileClasspathConfigurationName()));
        });
    }

    private static void replaceOutput(Project project, SourceSet sourceSet) {
        ConfigurableFileCollection output = (ConfigurableFileCollection) sourceSet.getOutput().getClassesDirs();
        ConfigurableFileCollection compiled =
                project.files(new ArrayList<>(output.getFrom())).builtBy(new ArrayList<>(output.getBuiltBy()));
        TaskProvider<WeaveTask> weave = project.getTasks().named(taskName(sourceSet), WeaveTask.class);
        weave.configure(task -> task.getClasses().from(compiled));
        if (SourceSet.isMain(sourceSet)) {
            project.getTasks().named(
                    Releases.RECORDING_TASK, WeaveTask.class, task -> task.getClasses().from(compiled));
        }
        output.setFrom(weave.flatMap(WeaveTask::getDestinationDirectory));
        project.getTasks().named(sourceSet.getClassesTaskName()).configure(classes -> classes.dependsOn(weave));

        // Kotlin's plugin hands its own folder to the jar as well.
        if (project.getPluginManager().hasPlugin("org.jetbrains.kotlin.jvm")) {
            project.getTasks().withType(Jar.class).configureEach(jar -> {
                if (jar.getName().equals(sourceSet.getJarTaskName())) {
                    jar.exclude(new FilesUnder(compiled));
                }
            });
        }
    }
}
