package weft.tools;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** What a {@link BuildStep} came to. The facts are those of {@code weft --report}. */
public final class BuildReport {
    /** False if there was an error, and so no output. */
    public final boolean succeeded;

    /** The errors and warnings, and whatever else the command printed for people. It may be empty. */
    public final String diagnostics;

    /** Empty if the command did not understand its options, or was killed. */
    private final Properties facts = new Properties();

    BuildReport(int status, String report, String messages) throws IOException {
        succeeded = status == 0;
        diagnostics = !succeeded && messages.isEmpty() ? "weft ended with status " + status : messages.trim();
        facts.load(new StringReader(report));
    }

    /**
     * Tells how loudly to show the diagnostics of a step that succeeded.
     *
     * @return true if there is a warning among them
     */
    public boolean hasWarnings() {
        return count("warnings") > 0;
    }

    /**
     * Lists the dependencies that have to be woven.
     *
     * @return their entries of the class path
     */
    public List<File> unwoven() {
        List<File> files = new ArrayList<>();
        for (int i = 1; facts.containsKey("unwoven." + i); i++) {
            files.add(new File(facts.getProperty("unwoven." + i)));
        }
        return files;
    }

    /**
     * Gives the line that counts the classes and names the runtime.
     *
     * @param subject what was woven
     * @return the line, which is empty after an error, or with {@code -q}
     */
    public String summaryOf(String subject) {
        if (!facts.containsKey("woven") || is("quiet")) {
            return "";
        }
        String line = "weft: " + (is("dryRun") ? "no errors; would weave " : "wove ") + count("woven") + " of "
                      + counted("classes", "class", "classes") + " (" + counted("methods", "method", "methods") + ", "
                      + counted("calls", "pausing call", "pausing calls") + ") in " + subject + " for "
                      + (facts.getProperty("runtime").equals("kilim") ? "Kilim's" : "Weft's") + " runtime";
        if (count("converted") == 0) {
            return line;
        }
        return line + (is("dryRun") ? "; would convert " : "; converted ") + counted("converted", "class", "classes")
                + " from Kilim";
    }

    private boolean is(String key) {
        return Boolean.parseBoolean(facts.getProperty(key));
    }

    private int count(String key) {
        return Integer.parseInt(facts.getProperty(key, "0"));
    }

    private String counted(String key, String one, String many) {
        return count(key) + " " + (count(key) == 1 ? one : many);
    }
}
