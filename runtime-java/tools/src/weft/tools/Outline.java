package weft.tools;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The names in a class file that {@link Screen} looks at. It decodes no code and checks little: a wrong
 * index into the constant pool can give an unchecked exception. For one thread.
 */
final class Outline {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int INVOKE_DYNAMIC = 18;
    /** The bytes that follow each tag; 0 for an unknown tag. */
    private static final int[] CONSTANT_SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int ACC_SYNTHETIC = 0x1000;
    private static final String PAUSABLE = "kilim/Pausable";

    private final byte[] bytes;
    /** Where each constant's content starts, just after its tag. 0 for an unused index. */
    private final int[] constants;
    private final int header;
    private final int methodTable;
    private boolean namesPausable;
    private boolean namesAltMetafactory;

    /** A method that the class calls, or implements with a lambda. */
    static final class Reference {
        final String owner;
        final String method;

        Reference(String owner, String method) {
            this.owner = owner;
            this.method = method;
        }
    }

    /** Null if the bytes lack the shape of a class file. */
    static Outline of(byte[] bytes) {
        try {
            return new Outline(bytes);
        } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
            return null;
        }
    }

    private Outline(byte[] bytes) {
        this.bytes = bytes;
        constants = new int[u2(8)];
        int at = 10;
        for (int index = 1; index < constants.length; index++) {
            int tag = bytes[at++];
            if (CONSTANT_SIZES[tag] == 0) {
                throw new IllegalArgumentException("unknown constant tag " + tag);
            }
            constants[index] = at;
            if (tag == UTF8) {
                int length = u2(at);
                namesPausable |= length == PAUSABLE.length() && textIs(index, PAUSABLE);
                namesAltMetafactory |= length == "altMetafactory".length() && textIs(index, "altMetafactory");
                at += length;
            } else if (tag == LONG || tag == DOUBLE) {
                index++;
            }
            at += CONSTANT_SIZES[tag];
        }
        header = at;
        methodTable = afterMembers(fields());
        u2(afterMembers(methodTable)); // finds a class that is cut short
    }

    String name() {
        return className(u2(header + 2));
    }

    boolean isSynthetic() {
        return (u2(header) & ACC_SYNTHETIC) != 0;
    }

    /** The direct supertypes but {@code Object}. */
    List<String> supertypes() {
        List<String> names = new ArrayList<>();
        int superclass = u2(header + 4);
        if (superclass != 0 && !textIs(u2(constants[superclass]), "java/lang/Object")) {
            names.add(className(superclass));
        }
        for (int at = header + 8; at < fields(); at += 2) {
            names.add(className(u2(at)));
        }
        return names;
    }

    boolean isWoven() {
        int at = fields() + 2;
        for (int left = u2(at - 2); left > 0; left--, at = afterMember(at)) {
            if (textIs(u2(at + 2), "$isWoven")) {
                return true;
            }
        }
        return false;
    }

    /** The names of the declared methods: all, or only those whose throws clause has {@code Pausable}. */
    List<String> methods(boolean onlyPausable) {
        List<String> names = new ArrayList<>();
        if (onlyPausable && !namesPausable) {
            return names;
        }
        int at = methodTable + 2;
        for (int left = u2(at - 2); left > 0; left--, at = afterMember(at)) {
            if (!onlyPausable || throwsPausable(at)) {
                names.add(text(u2(at + 2)));
            }
        }
        return names;
    }

    /** What the class may call or implement with a lambda, outside the packages {@code java.*}. */
    List<Reference> references() {
        List<Reference> references = new ArrayList<>();
        for (int at : constants) {
            if (tagBefore(at) == METHOD || tagBefore(at) == INTERFACE_METHOD) {
                addReference(references, u2(at), constants[u2(at + 2)]);
            } else if (tagBefore(at) == INVOKE_DYNAMIC) {
                addLambda(references, constants[u2(at + 2)]);
            }
        }
        return references;
    }

    private void addReference(List<Reference> references, int classIndex, int nameAndType) {
        int owner = u2(constants[classIndex]);
        if (!textStartsWith(owner, "java/") && !textStartsWith(owner, "[") && !textIs(u2(nameAndType), "<init>")) {
            references.add(new Reference(text(owner), text(u2(nameAndType))));
        }
    }

    private void addLambda(List<Reference> references, int nameAndType) {
        String descriptor = text(u2(nameAndType + 2));
        int result = descriptor.lastIndexOf(")L");
        if (result >= 0 && descriptor.endsWith(";")) {
            String type = descriptor.substring(result + 2, descriptor.length() - 1);
            references.add(new Reference(type, text(u2(nameAndType))));
        }
        // Such a lambda may implement further interfaces, which are among the class constants.
        for (int index = 1; namesAltMetafactory && index < constants.length; index++) {
            if (tagBefore(constants[index]) == CLASS) {
                addReference(references, index, nameAndType);
            }
        }
    }

    private boolean throwsPausable(int method) {
        int at = method + 8;
        for (int left = u2(method + 6); left > 0; left--, at = afterAttribute(at)) {
            for (int i = textIs(u2(at), "Exceptions") ? u2(at + 6) : 0; i > 0; i--) {
                if (textIs(u2(constants[u2(at + 6 + 2 * i)]), PAUSABLE)) {
                    return true;
                }
            }
        }
        return false;
    }

    private int fields() {
        return header + 8 + 2 * u2(header + 6);
    }

    private int afterMembers(int table) {
        int at = table + 2;
        for (int left = u2(table); left > 0; left--) {
            at = afterMember(at);
        }
        return at;
    }

    private int afterMember(int member) {
        int at = member + 8;
        for (int left = u2(member + 6); left > 0; left--) {
            at = afterAttribute(at);
        }
        return at;
    }

    private int afterAttribute(int attribute) {
        return attribute + 6 + (u2(attribute + 2) << 16 | u2(attribute + 4));
    }

    private int tagBefore(int at) {
        return at == 0 ? 0 : bytes[at - 1];
    }

    private String className(int index) {
        return text(u2(constants[index]));
    }

    private boolean textIs(int index, String ascii) {
        return u2(constants[index]) == ascii.length() && textStartsWith(index, ascii);
    }

    private boolean textStartsWith(int index, String ascii) {
        int start = constants[index] + 2;
        int matched = 0;
        int limit = Math.min(ascii.length(), u2(start - 2));
        while (matched < limit && bytes[start + matched] == ascii.charAt(matched)) {
            matched++;
        }
        return matched == ascii.length();
    }

    private String text(int index) {
        int at = constants[index];
        String ascii = new String(bytes, at + 2, u2(at), StandardCharsets.US_ASCII);
        if (ascii.indexOf('\ufffd') < 0) {
            return ascii;
        }
        try {
            return new DataInputStream(new ByteArrayInputStream(bytes, at, bytes.length - at)).readUTF();
        } catch (IOException malformed) {
            throw new IllegalArgumentException(malformed);
        }
    }

    private int u2(int at) {
        return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
    }
}
