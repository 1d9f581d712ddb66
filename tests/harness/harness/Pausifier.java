package harness;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns a library into input for a weaver: see tests/harness/pausify. The body of each method moves to a new pausable
 * one, which may pause before every call, backward jump and handler. The old method runs it on a fiber of its own.
 */
public final class Pausifier implements Opcodes {
    private static final String SUFFIX = "$pausing";
    private static final int MAX_INSTRUCTIONS = 2000;
    private static final int KEPT_MODIFIERS = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE | ACC_STATIC;
    private static final int UNSUITABLE = ACC_ABSTRACT | ACC_NATIVE | ACC_SYNCHRONIZED | ACC_BRIDGE;

    private final Map<String, byte[]> entries = new TreeMap<>();
    private final List<ClassNode> classes = new ArrayList<>();
    /** The access flags of the methods that move, by owner, name and descriptor. */
    private final Map<String, Integer> moved = new HashMap<>();
    private ClassLoader library;
    private boolean gentle;
    private int percent = 100;

    public static void main(String[] arguments) throws IOException {
        Pausifier pausifier = new Pausifier();
        List<Path> jars = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.equals("--gentle")) {
                pausifier.gentle = true;
            } else if (argument.startsWith("--share=")) {
                pausifier.percent = Integer.parseInt(argument.substring("--share=".length()));
            } else {
                jars.add(Paths.get(argument));
            }
        }
        Path output = jars.remove(1);
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        pausifier.library =
                new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
        pausifier.read(jars.get(0));
        pausifier.classes.forEach(pausifier::rewrite);
        pausifier.write(output);
        System.out.println(pausifier.moved.size() + " pausable methods in " + pausifier.classes.size() + " classes");
    }

    private void read(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream stream = zip.getInputStream(entry)) {
                    byte[] bytes = new byte[(int) entry.getSize()];
                    new DataInputStream(stream).readFully(bytes);
                    entries.put(entry.getName(), bytes);
                }
            }
        }
        entries.forEach((name, bytes) -> {
            if (name.endsWith(".class") && !name.contains("-") && Math.floorMod(name.hashCode(), 100) < percent) {
                choose(bytes);
            }
        });
    }

    private void choose(byte[] bytes) {
        ClassNode owner = new ClassNode();
        new ClassReader(bytes).accept(owner, 0);
        int before = moved.size();
        for (MethodNode method : owner.methods) {
            if (isPresent(owner.name) && canMove(method)) {
                moved.put(owner.name + "." + method.name + method.desc, method.access | owner.access & ACC_FINAL);
            }
        }
        if (moved.size() > before) {
            classes.add(owner);
        }
    }

    private boolean canMove(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() == MONITORENTER
                    || instruction instanceof MethodInsnNode && !isPresent(((MethodInsnNode) instruction).owner)) {
                return false;
            }
        }
        return (method.access & UNSUITABLE) == 0 && !method.name.startsWith("<")
                && !method.name.equals("$deserializeLambda$") && method.instructions.size() <= MAX_INSTRUCTIONS;
    }

    private boolean isPresent(String name) {
        try {
            Class.forName(name.replace('/', '.'), false, library);
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    private void rewrite(ClassNode owner) {
        for (MethodNode method : new ArrayList<>(owner.methods)) {
            if (moved.containsKey(owner.name + "." + method.name + method.desc)) {
                int access = (method.access & ACC_STATIC) != 0 ? method.access & KEPT_MODIFIERS : ACC_PRIVATE;
                MethodNode body = new MethodNode(
                        access, method.name + SUFFIX, method.desc, null, new String[] {"kilim/Pausable"});
                moveCode(method, body);
                addPauses(owner, body);
                owner.methods.add(body);
                writeDriver(owner, method);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        owner.accept(writer);
        entries.put(owner.name + ".class", writer.toByteArray());
    }

    private static void moveCode(MethodNode from, MethodNode to) {
        to.instructions = from.instructions;
        to.tryCatchBlocks = from.tryCatchBlocks;
        to.localVariables = from.localVariables;
        from.instructions = new InsnList();
        from.tryCatchBlocks = new ArrayList<>();
        from.localVariables = null;
        from.visibleLocalVariableAnnotations = null;
        from.invisibleLocalVariableAnnotations = null;
    }

    /** Gently means never in the arguments of a constructor or first in a handler, which Kilim's weaver cannot do. */
    private void addPauses(ClassNode owner, MethodNode body) {
        Set<AbstractInsnNode> handlers =
                body.tryCatchBlocks.stream().map(block -> block.handler).collect(Collectors.toSet());
        List<AbstractInsnNode> passed = new ArrayList<>();
        boolean startsHandler = false;
        int unconstructed = 0;
        for (AbstractInsnNode instruction : body.instructions.toArray()) {
            int opcode = instruction.getOpcode();
            if (opcode < 0) {
                passed.add(instruction);
                startsHandler |= handlers.contains(instruction);
                continue;
            }
            boolean isCall = instruction instanceof MethodInsnNode;
            boolean loops = instruction instanceof JumpInsnNode && passed.contains(((JumpInsnNode) instruction).label);
            // Frames name a new by its label, so nothing may come between them.
            if ((isCall || loops || startsHandler) && opcode != NEW
                    && !(gentle && (startsHandler || unconstructed > 0))) {
                body.instructions.insertBefore(
                        instruction, new MethodInsnNode(INVOKESTATIC, "probe/Pauses", "point", "()V"));
                if (isCall) {
                    callBodyIfBound(owner, (MethodInsnNode) instruction);
                }
            }
            unconstructed += opcode == NEW                                                    ? 1
                             : isCall && ((MethodInsnNode) instruction).name.equals("<init>") ? -1
                                                                                              : 0;
            startsHandler = false;
        }
    }

    /** A call that can reach only one method goes straight to its body, so that paused stacks are deep. */
    private void callBodyIfBound(ClassNode owner, MethodInsnNode call) {
        int access = moved.getOrDefault(call.owner + "." + call.name + call.desc, 0);
        if ((access & ACC_STATIC) != 0) {
            call.name += SUFFIX;
        } else if ((access & (ACC_PRIVATE | ACC_FINAL)) != 0 && call.owner.equals(owner.name)) {
            call.name += SUFFIX;
            call.setOpcode(INVOKESPECIAL);
        }
    }

    /** Calls the twin that weaving will add, until the fiber says that it has finished. */
    private static void writeDriver(ClassNode owner, MethodNode method) {
        boolean isStatic = (method.access & ACC_STATIC) != 0;
        boolean hasFrames = (owner.version & 0xffff) >= V1_6;
        int fiber = (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - (isStatic ? 1 : 0);
        Type result = Type.getReturnType(method.desc);
        Label again = new Label();
        Label paused = new Label();

        method.visitTypeInsn(NEW, "kilim/Fiber");
        method.visitInsn(DUP);
        method.visitInsn(ACONST_NULL);
        method.visitMethodInsn(INVOKESPECIAL, "kilim/Fiber", "<init>", "(Lkilim/Task;)V", false);
        method.visitVarInsn(ASTORE, fiber);
        method.visitLabel(again);
        if (hasFrames) {
            method.visitFrame(F_APPEND, 1, new Object[] {"kilim/Fiber"}, 0, null);
        }
        int slot = 0;
        if (!isStatic) {
            method.visitVarInsn(ALOAD, slot++);
        }
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            method.visitVarInsn(parameter.getOpcode(ILOAD), slot);
            slot += parameter.getSize();
        }
        method.visitVarInsn(ALOAD, fiber);
        method.visitMethodInsn(INVOKEVIRTUAL, "kilim/Fiber", "begin", "()Lkilim/Fiber;", false);
        method.visitMethodInsn(isStatic ? INVOKESTATIC : INVOKESPECIAL, owner.name, method.name + SUFFIX,
                method.desc.replace(")", "Lkilim/Fiber;)"), (owner.access & ACC_INTERFACE) != 0);
        if (result.getSize() > 0) {
            method.visitVarInsn(result.getOpcode(ISTORE), fiber + 1);
        }
        method.visitVarInsn(ALOAD, fiber);
        method.visitMethodInsn(INVOKEVIRTUAL, "kilim/Fiber", "end", "()Z", false);
        method.visitJumpInsn(IFEQ, paused);
        if (result.getSize() > 0) {
            method.visitVarInsn(result.getOpcode(ILOAD), fiber + 1);
        }
        method.visitInsn(result.getOpcode(IRETURN));
        method.visitLabel(paused);
        if (hasFrames) {
            method.visitFrame(F_SAME, 0, null, 0, null);
        }
        method.visitMethodInsn(INVOKESTATIC, "probe/Pauses", "paused", "()V", false);
        method.visitJumpInsn(GOTO, again);
    }

    private void write(Path jar) throws IOException {
        for (String name : new String[] {"probe/Pauses.class", "probe/Pauses$1.class"}) {
            entries.put(name, Files.readAllBytes(Protocol.PROBES.resolve(name)));
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
    }
}
