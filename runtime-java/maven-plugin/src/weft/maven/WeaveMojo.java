package weft.maven;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import weft.tools.Command;

/**
 * The goal {@code weave}: weaves a project's main classes, then its test classes. Maven sets the fields, which
 * {@code plugin.xml} describes. Each run is a process of its own, so modules can be built in parallel.
 */
public final class WeaveMojo extends AbstractMojo {
    private String args;
    private File in;
    private File out;
    private File tin;
    private File tout;
    private File jdk;
    private String phase;
    private boolean testsAreSkipped;
    private List<String> compileClassPath;
    private List<String> testClassPath;

    /** Maven calls this. */
    public WeaveMojo() {}

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        weave(in, out, compileClassPath);
        if (testsAreSkipped || "compile".equals(phase) || "process-classes".equals(phase)) {
            return; // any test classes are left from an earlier build, and may be out of date
        }

        List<String> classPath = new ArrayList<>();
        classPath.add(out.getPath());
        classPath.add(in.getPath());
        classPath.addAll(testClassPath);
        weave(tin, tout, classPath);
    }

    private void weave(File input, File output, List<String> classPath)
            throws MojoExecutionException, MojoFailureException {
        if (!input.exists()) {
            getLog().debug("Nothing to weave in " + input);
            return;
        }
        Command command = new Command(jdk, classPath);
        command.addWords(args == null ? "" : args);
        command.add("-d");
        command.add(output.getPath());
        command.add(input.getPath());

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int status;
        try {
            status = command.run(printed);
        } catch (IOException failure) {
            throw new MojoExecutionException(failure.getMessage(), failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Interrupted while weaving " + input, interrupt);
        }
        String report = new String(printed.toByteArray(), Command.CHARSET).trim();
        if (status != 0) {
            throw new MojoFailureException("Weft cannot weave " + input + " (status " + status + "):\n" + report);
        }
        if (report.contains(": warning: ")) {
            getLog().warn(report);
        } else if (!report.isEmpty()) {
            getLog().info(report);
        }
    }
}
