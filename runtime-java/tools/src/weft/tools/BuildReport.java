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
        for (String path : list("unwoven")) {
            files.add(new File(path));
        }
        return files;
    }

    /**
     * Gives the warning for whoever packages these classes.
     *
     * @param recordingCommand how to record with this build tool
     * @return the text, which is empty if no record is used, or if it has every version
     */
    public String unrecordedWarning(String recordingCommand) {
        List<String> methods = list("unrecorded");
        if (methods.isEmpty()) {
            return "";
        }
        return "weft: warning: packaging " + counted("unrecorded", "version that is", "versions that are") + " not in "
                + BuildStep.RECORD + ":\n  " + String.join("\n  ", methods)
                + "\nLater builds check only the saves of recorded versions. Before you deploy this one, run: "
                + recordingCommand;
    }

    /**
     * Gives the line that counts the classes and names the runtime, and then the notices about saves.
     *
     * @param subject what was woven
     * @return the text, which is empty after an error, or with {@code -q}
     */
    public String summaryOf(String subject) {
        if (!facts.containsKey("woven") || is("quiet")) {
            return "";
        }
        List<String> lines = list("notice");
        lines.add(0, countsOf(subject));
        return String.join("\nweft: ", lines);
    }

    private String countsOf(String subject) {
        String line = "weft: " + (is("dryRun") ? "no errors; would weave " : "wove ") + count("woven") + " of "
                      + counted("classes", "class", "classes") + " (" + counted("methods", "method", "methods") + ", "
                      + counted("calls", "pausing call", "pausing calls") + ") in " + subject + " for "
                      + (facts.getProperty("runtime").equals("kilim") ? "Kilim's" : "Weft's") + " runtime";
        if (count("converted") > 0) {
            line += (is("dryRun") ? "; would convert " : "; converted ") + counted("converted", "class", "classes")
                    + " from Kilim";
        }
        if (count("carried") > 0) {
            line += (is("dryRun") ? "; would carry" : "; carried") + " the saves of "
                    + counted("carried", "changed version", "changed versions");
        }
        if (count("recorded") > 0) {
            line += (is("dryRun") ? "; would record " : "; recorded ")
                    + counted("recorded", "new version", "new versions");
        }
        return line;
    }

    private List<String> list(String key) {
        List<String> values = new ArrayList<>();
        for (int i = 1; facts.containsKey(key + "." + i); i++) {
            values.add(facts.getProperty(key + "." + i));
        }
        return values;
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
