package weft.tools;

import java.util.LinkedHashMap;
import java.util.Map;

/** What the native weaver made of one class. It calls these methods by name. */
final class Outcome {
    /** In the order of the weaver's {@code enum severity}. */
    private static final String[] SEVERITIES = {"error", "warning", "note", "help"};

    /** Null if the class stays as it is. */
    byte[] wovenClass;

    final Map<String, byte[]> stateClasses = new LinkedHashMap<>();

    /** A line break comes before each diagnostic. */
    final StringBuilder diagnostics = new StringBuilder();

    void setWovenClass(byte[] bytes) {
        wovenClass = bytes;
    }

    void addStateClass(String name, byte[] bytes) {
        stateClasses.put(name, bytes);
    }

    void addDiagnostic(int severity, String file, int line, String message) {
        diagnostics.append('\n').append(file == null ? "weft" : file).append(line == 0 ? "" : ":" + line);
        diagnostics.append(": ").append(SEVERITIES[severity]).append(": ").append(message);
    }
}
