import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import weft.tools.BuildReport;
import weft.tools.BuildStep;

/** {@code Step RUNTIME INPUT LIBRARY ARGUMENT...} weaves as the plugins do, and prints what they would learn. */
public final class Step {
    public static void main(String[] args) throws IOException {
        File library = new File(args[2]);
        BuildStep step = new BuildStep(new File(System.getProperty("java.home")),
                Arrays.asList(new File(args[0]), library), Collections.emptyList());
        Arrays.stream(args).skip(3).forEach(step.command()::add);
        BuildReport report = step.weaveClasses(new File(args[1]), new File("woven"));

        System.err.println(report.diagnostics);
        System.out.println(
                (report.succeeded ? "succeeded" : "failed") + (report.hasWarnings() ? " with warnings" : ""));
        for (File unwoven : report.unwoven()) {
            System.out.println((unwoven.equals(library) ? "the library" : unwoven) + " is unwoven");
        }
        if (!report.summaryOf("it").isEmpty()) {
            System.out.println(report.summaryOf("it"));
        }
    }
}
