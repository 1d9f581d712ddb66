package harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * A way to make class files inside this JVM. Its name is a tool and a language level: "javac-17" (this JDK's), "ecj-4",
 * "jasmin-1", or "jasmin-8", which is Jasmin's output with frames that ASM has computed.
 */
final class Compiler {
    private static final int JAVAC_CRASHED = 4;
    private static final Pattern ECJ_CRASHED = Pattern.compile("Internal compiler error|Missing code implementation");

    final String name;
    final String tool;
    final int level;

    /** A fault in the compiler, not in the source. */
    static final class Crash extends IOException {
        private static final long serialVersionUID = 1;

        Crash(String message) {
            super(message);
        }
    }

    Compiler(String name) {
        this.name = name;
        tool = name.substring(0, name.indexOf('-'));
        level = Integer.parseInt(name.substring(tool.length() + 1));
    }

    void compile(List<Path> sources, Path output) throws IOException {
        Files.createDirectories(output);
        if (tool.equals("jasmin")) {
            for (Path source : sources) {
                assemble(source, output);
            }
            return;
        }
        List<String> arguments = new ArrayList<>(Arrays.asList("-nowarn", "-proc:none", "-g", "-encoding", "UTF-8",
                "-cp", Protocol.classPath(Protocol.WEFT_RUNTIME, Protocol.PROBES), "-d", output.toString()));
        if (tool.equals("ecj")) {
            // Targets before 5 get subroutines for their finally blocks.
            Collections.addAll(arguments, "-source", level < 9 ? "1." + Math.max(level, 3) : "" + level, "-target",
                    level < 9 ? "1." + level : "" + level);
        } else if (!System.getProperty("java.specification.version").endsWith("" + level)) {
            Collections.addAll(arguments, "--release", "" + level);
        }
        sources.forEach(source -> arguments.add(source.toString()));
        String[] words = arguments.toArray(new String[0]);
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        PrintWriter log = new PrintWriter(messages, true);
        int status = tool.equals("javac") ? ToolProvider.getSystemJavaCompiler().run(null, messages, messages, words)
                     : BatchCompiler.compile(words, log, log, null) ? 0
                                                                    : 1;
        if (status == JAVAC_CRASHED || ECJ_CRASHED.matcher(messages.toString()).find()) {
            throw new Crash(name + " crashed\n" + messages);
        }
        if (status != 0) {
            throw new IllegalStateException(name + " could not compile the programs\n" + messages);
        }
    }

    private void assemble(Path source, Path output) throws IOException {
        ByteArrayOutputStream assembled = new ByteArrayOutputStream();
        try (InputStream text = Files.newInputStream(source)) {
            jasmin.Main.assemble(text, assembled, false);
        }
        if (assembled.size() == 0) {
            throw new IllegalStateException("Jasmin could not assemble " + source);
        }
        byte[] bytes = assembled.toByteArray();
        ClassReader reader = new ClassReader(bytes);
        Folders.write(output.resolve(reader.getClassName() + ".class"), level < 7 ? bytes : withFrames(bytes));
    }

    private byte[] withFrames(byte[] bytes) {
        bytes[5] = 0;
        bytes[7] = (byte) (44 + level);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        new ClassReader(bytes).accept(writer, 0);
        return writer.toByteArray();
    }
}
