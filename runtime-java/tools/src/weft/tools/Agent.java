package weft.tools;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Weaves classes as the JVM loads them: {@code -javaagent:weft-tools.jar[=OPTION,...]}. The options are
 * {@code exclude=REGEX} and {@code saves=FILE}.
 *
 * <p>It is not in {@code kilim.tools}, because Kilim's jar has an agent there that would come first on the class path.
 * This package has no lambdas, since linking the first one would double the time that the agent adds.
 */
public final class Agent implements ClassFileTransformer {
    private static final String EXCLUDE = "exclude=";
    private static final String SAVES = "saves=";
    private static final int MAX_MESSAGE_CHARS = 20_000;
    private static volatile boolean running;

    private final Map<ClassLoader, LoadTimeWeaver> weavers = new WeakHashMap<>();
    private final byte[] lastResort = poison("Weft ran out of stack or memory while it wove this class");
    private final Pattern excluded;

    private Agent(Pattern excluded) {
        this.excluded = excluded;
    }

    /**
     * The JVM's entry point. Wrong options, or a record of releases that cannot be used, end the JVM with status 2.
     *
     * @param options what follows the jar's name and {@code =}, or null
     * @param instrumentation the JVM's
     */
    public static void premain(String options, Instrumentation instrumentation) {
        try {
            Map<String, String> values = parse(options == null ? "" : options);
            Agent agent = new Agent(values.containsKey(EXCLUDE) ? compile(values.get(EXCLUDE)) : null);
            if (values.containsKey(SAVES)) {
                useRecord(values.get(SAVES));
            }
            instrumentation.addTransformer(agent);
            running = true;
        } catch (IllegalArgumentException wrong) {
            // An exception from here would make the JVM abort and dump core.
            System.err.println("weft: error: " + wrong.getMessage());
            System.exit(2);
        }
    }

    /**
     * Tells whether this JVM was started with the agent.
     *
     * @return true if classes are woven as they load
     */
    public static boolean isRunning() {
        return running;
    }

    /** A value ends only at a comma that an option follows, so it may have commas of its own. */
    private static Map<String, String> parse(String options) {
        Map<String, String> values = new HashMap<>();
        for (int start = 0; start < options.length();) {
            String option = optionAt(options, start);
            if (option == null) {
                throw new IllegalArgumentException(
                        "the agent's options are exclude=REGEX and saves=FILE, not '" + options + "'");
            }
            int end = start;
            while (end < options.length() && (options.charAt(end) != ',' || optionAt(options, end + 1) == null)) {
                end++;
            }
            if (values.put(option, options.substring(start + option.length(), end)) != null) {
                throw new IllegalArgumentException("the agent's option '" + option + "' is given twice");
            }
            start = end + 1;
        }
        return values;
    }

    private static String optionAt(String options, int index) {
        if (options.startsWith(EXCLUDE, index)) {
            return EXCLUDE;
        }
        return options.startsWith(SAVES, index) ? SAVES : null;
    }

    private static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException wrong) {
            throw wrongOption(EXCLUDE + regex, wrong.getDescription(), wrong);
        }
    }

    private static void useRecord(String path) {
        try {
            NativeWeaver.useRecord(new File(path));
        } catch (IOException failure) {
            throw wrongOption(SAVES + path, failure.getMessage(), failure);
        }
    }

    private static IllegalArgumentException wrongOption(String option, String reason, Exception cause) {
        return new IllegalArgumentException("the agent's option '" + option + "': " + reason, cause);
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] classFile) {
        if (name == null ? loader == null : name.startsWith("weft/tools/") || loader == null && isCoreOfJdk(name)) {
            return null;
        }
        try {
            if (loader instanceof WeavingLoader) {
                return null;
            }
            LoadTimeWeaver weaver = weaverOf(loader);
            ClassFiles files = weaver.classFiles(loader);
            CodeSource source = domain == null ? null : domain.getCodeSource();
            if (source != null && source.getLocation() != null) {
                files.expect(name, source.getLocation());
            }
            return weaver.weave(loader, files, classFile, isExcluded(name));
        } catch (VirtualMachineError exhausted) {
            return lastResort;
        } catch (RuntimeException | Error failure) {
            boolean refusal = failure.getClass() == LinkageError.class;
            String message = refusal ? failure.getMessage() : "Weft cannot weave " + name + ": " + failure;
            System.err.println(message); // the program may well swallow a LinkageError
            return poison(message);
        }
    }

    /** Looking at one of these could need the very class that is being loaded. */
    private static boolean isCoreOfJdk(String name) {
        return name.startsWith("java/") || name.startsWith("jdk/") || name.startsWith("sun/");
    }

    private boolean isExcluded(String name) {
        return excluded != null && name != null
                && (excluded.matcher(name.replace('/', '.')).find() || excluded.matcher(name + ".class").find());
    }

    private synchronized LoadTimeWeaver weaverOf(ClassLoader loader) {
        LoadTimeWeaver weaver = weavers.get(loader);
        if (weaver == null) {
            weaver = new LoadTimeWeaver(loader == null ? null : weaverOf(loader.getParent()));
            weavers.put(loader, weaver);
        }
        return weaver;
    }

    /**
     * A class file that fails to load with an error that quotes the message, which it has for a name. When a
     * transformer throws, the JVM loads the class unwoven and says nothing.
     */
    private static byte[] poison(String message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(0xcafebabe);
            out.writeInt(52);  // the version
            out.writeShort(3); // two constants: the name, and the class
            out.writeByte(1);
            out.writeUTF("[" + message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS)) + "]");
            out.writeByte(7);
            out.writeShort(1);
            out.writeShort(0);       // the access flags
            out.writeShort(2);       // this class
            out.write(new byte[10]); // no supertypes, members or attributes
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }
}
