package weft.gradle;

import org.gradle.api.GradleException;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.logging.Logger;
import weft.tools.BuildReport;
import weft.tools.BuildStep;

/** Starts a run of the weaver, and reports on it, for the task and the transform alike. */
final class Steps {
    private Steps() {}

    static BuildStep prepare(Settings settings) {
        BuildStep step = new BuildStep(settings.getJdk().get().getAsFile(), settings.getClasspath().getFiles(),
                settings.getLeftToAgent().getFiles());
        settings.getArgs().get().forEach(step.command()::add);
        return step;
    }

    static String remedy(String dependency) {
        return "  weft { weaveDependencies.add(\"" + dependency + "\") }\n"
                + "Use leaveToAgent instead if the program always runs with the agent.";
    }

    static void tell(BuildReport report, String subject, Logger logger, LogLevel level) {
        if (!report.succeeded) {
            String remedy = "\nApply the plugin to that project, or name that dependency in the build script:\n"
                            + remedy("GROUP:NAME");
            throw new GradleException("Weft cannot weave " + subject + ":\n" + report.diagnostics
                                      + (report.unwoven().isEmpty() ? "" : remedy));
        }
        if (!report.diagnostics.isEmpty()) {
            logger.warn("{}", report.diagnostics);
        }
        String summary = report.summaryOf(subject);
        if (!summary.isEmpty()) {
            logger.log(level, "{}", summary);
        }
    }
}
