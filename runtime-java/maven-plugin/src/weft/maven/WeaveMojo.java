package weft.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import weft.tools.BuildReport;
import weft.tools.BuildStep;

/**
 * What the goals share. The comment on each parameter is its description in the plugin's descriptor. Each run of the
 * weaver is a process of its own, so modules can be built in parallel.
 */
public abstract class WeaveMojo extends AbstractMojo {
    /** What a goal weaves. */
    enum Classes { MAIN, TESTS, ALL }

    /** The dependencies to weave, each as GROUP:ARTIFACT. */
    @Parameter(property = "kilim.weaveDependencies") private List<String> weaveDependencies = Collections.emptyList();

    /** The dependencies that the agent will weave, each as GROUP:ARTIFACT. */
    @Parameter(property = "kilim.leaveToAgent") private List<String> leaveToAgent = Collections.emptyList();

    /** Further arguments for the weft command, quoted as in an argument file. */
    @Parameter(property = "kilim.args") private String args;

    /** The main classes: a folder or a jar. */
    @Parameter(property = "kilim.in", defaultValue = "${project.build.outputDirectory}") private File in;

    /** The folder for the main classes that weaving changes. */
    @Parameter(property = "kilim.out", defaultValue = "${project.build.outputDirectory}") private File out;

    /** The test classes: a folder or a jar. */
    @Parameter(property = "kilim.tin", defaultValue = "${project.build.testOutputDirectory}") private File tin;

    /** The folder for the test classes that weaving changes. */
    @Parameter(property = "kilim.tout", defaultValue = "${project.build.testOutputDirectory}") private File tout;

    /** The JDK that the classes were compiled against. The default is that of the toolchain. */
    @Parameter(property = "kilim.jdk") private File jdk;

    @Parameter(defaultValue = "${maven.test.skip}", readonly = true) private boolean testsAreSkipped;
    @Parameter(defaultValue = "${project}", readonly = true) private MavenProject project;
    @Parameter(defaultValue = "${session}", readonly = true) private MavenSession session;
    @Parameter(defaultValue = "${mojoExecution}", readonly = true) private MojoExecution execution;
    @Component private ToolchainManager toolchains;

    private final Classes classes;
    private WovenCopies copies;

    WeaveMojo(Classes classes) {
        this.classes = classes;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        checkNames("weaveDependencies", weaveDependencies);
        checkNames("leaveToAgent", leaveToAgent);
        Plugin declared = project.getPlugin(Extension.PLUGIN);
        if (!weaveDependencies.isEmpty() && (declared == null || !declared.isExtensions())) {
            throw new MojoFailureException("<weaveDependencies> needs <extensions>true</extensions> in the <plugin>. "
                                           + "Without it, other goals would still get the unwoven jars.");
        }
        // Before their own phase, any test classes are left from an earlier build, and may be out of date.
        boolean isEarly = Arrays.asList("compile", "process-classes").contains(execution.getLifecyclePhase());
        try {
            copies = new WovenCopies(project);
            copies.keepOnly(weaveDependencies);
            if (classes != Classes.TESTS) {
                weave(false);
            }
            if (classes != Classes.MAIN && !testsAreSkipped && !isEarly) {
                weave(true);
            }
        } catch (IOException failure) {
            throw new MojoExecutionException("Weft cannot weave: " + failure.getMessage(), failure);
        }
    }

    private static void checkNames(String parameter, List<String> names) throws MojoFailureException {
        for (String name : names) {
            if (name == null || !name.matches("[^:*\\s]+:[^:*\\s]+")) {
                throw new MojoFailureException("<" + parameter + "> takes GROUP:ARTIFACT, not '" + name + "'");
            }
        }
    }

    /** Dependencies of scope runtime count too, since the first runtime among them all is the one that will run. */
    private void weave(boolean tests) throws IOException, MojoFailureException {
        List<Artifact> visible = new ArrayList<>();
        for (Artifact artifact : project.getArtifacts()) {
            if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null
                    && artifact.getFile().exists() && (tests || !Artifact.SCOPE_TEST.equals(artifact.getScope()))) {
                visible.add(artifact);
            }
        }
        checkNeeds(visible);
        weaveDependencies(tests, visible);

        File input = tests ? tin : in;
        if (!input.exists()) {
            getLog().debug("Nothing to weave in " + input);
            return;
        }
        List<File> own = new ArrayList<>(tests ? Arrays.asList(out, in) : Collections.emptyList());
        own.add(new File(project.getBuild().getOutputDirectory()));
        BuildStep step = step(tests, own, visible);
        if (tests) {
            tell(step.weaveClasses(tin, tout), tin.getPath(), visible);
        } else {
            weaveMain(step, visible);
        }
    }

    private void weaveMain(BuildStep step, List<Artifact> visible) throws IOException, MojoFailureException {
        Needs.write(out, namesOf(visible, artifact -> weaveDependencies.contains(WovenCopies.nameOf(artifact))));
        Releases releases = new Releases(session, project);
        releases.applyTo(step);
        BuildReport report = step.weaveClasses(in, out);
        tell(report, in.getPath(), visible);
        releases.noteWoven();
        String warning = report.unrecordedWarning(Releases.RECORDING_COMMAND);
        if (!warning.isEmpty() && releases.willBePackaged()) {
            getLog().warn(warning);
        }
    }

    private static Set<String> namesOf(List<Artifact> artifacts, Predicate<Artifact> filter) {
        return artifacts.stream()
                .filter(filter)
                .map(WovenCopies::nameOf)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void checkNeeds(List<Artifact> visible) throws MojoFailureException {
        for (Artifact library : visible) {
            List<String> needs = Needs.read(library.getFile());
            Set<String> missing = namesOf(visible, artifact -> needs.contains(WovenCopies.nameOf(artifact)));
            missing.removeAll(weaveDependencies);
            missing.removeAll(leaveToAgent);
            if (!missing.isEmpty()) {
                throw new MojoFailureException(WovenCopies.nameOf(library) + " was built against a woven "
                                               + String.join(" and ", missing)
                                               + ", so this project must weave that too." + remedy(missing));
            }
        }
    }

    private void weaveDependencies(boolean tests, List<Artifact> visible) throws IOException, MojoFailureException {
        List<Artifact> named = new ArrayList<>();
        Map<File, File> places = new LinkedHashMap<>();
        for (Artifact artifact : visible) {
            boolean isDone = tests && !Artifact.SCOPE_TEST.equals(artifact.getScope()) && copies.has(artifact);
            if (weaveDependencies.contains(WovenCopies.nameOf(artifact)) && !isDone) {
                named.add(artifact);
                places.put(artifact.getFile(), copies.placeOf(artifact));
            }
        }
        if (!named.isEmpty()) {
            BuildStep step = step(tests, Collections.emptyList(), visible);
            String names = String.join(", ", namesOf(named, artifact -> true));
            tell(step.weaveLibraries(places, copies.scratch()), names, visible);
            copies.add(named);
        }
    }

    private BuildStep step(boolean tests, List<File> own, List<Artifact> dependencies) throws IOException {
        List<File> classPath = new ArrayList<>(own);
        List<File> forAgent = new ArrayList<>();
        for (Artifact artifact : dependencies) {
            File file = copies.fileOf(artifact);
            classPath.add(file);
            if (leaveToAgent.contains(WovenCopies.nameOf(artifact))) {
                forAgent.add(file);
            }
        }
        File home =
                jdk != null ? jdk : CompilersJdk.find(toolchains, session, project, tests ? "testCompile" : "compile");
        getLog().debug("Looking up classes in the JDK at " + home);
        BuildStep step = new BuildStep(home, classPath, forAgent);
        step.command().addWords(args == null ? "" : args);
        return step;
    }

    private void tell(BuildReport report, String subject, List<Artifact> dependencies) throws MojoFailureException {
        if (!report.succeeded) {
            Set<String> unwoven = namesOf(dependencies, artifact -> report.unwoven().contains(artifact.getFile()));
            throw new MojoFailureException(
                    "Weft cannot weave " + subject + ":\n" + report.diagnostics + remedy(unwoven));
        }
        if (report.hasWarnings()) {
            getLog().warn(report.diagnostics);
        } else if (!report.diagnostics.isEmpty()) {
            getLog().info(report.diagnostics);
        }
        String summary = report.summaryOf(subject.replace(project.getBasedir() + File.separator, ""));
        if (!summary.isEmpty()) {
            getLog().info(summary);
        }
    }

    private static String remedy(Set<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        String entries =
                names.stream().map(name -> "    <dependency>" + name + "</dependency>\n").collect(Collectors.joining());
        return "\nAdd this to the plugin's <configuration>:\n  <weaveDependencies>\n" + entries
                + "  </weaveDependencies>\nUse <leaveToAgent> instead if the program always runs with the agent.";
    }
}
