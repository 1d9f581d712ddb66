import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the archives that zip will not. Each argument is NAME=FILE, COUNT*FILE, or "-o=JAR" to end an archive. */
public final class Archive {
    private Archive() {}

    public static void main(String[] arguments) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ZipOutputStream zip = new ZipOutputStream(bytes);
        for (String argument : arguments) {
            String[] parts = argument.split("[=*]", 2);
            if ("-o".equals(parts[0])) {
                zip.close();
                Files.write(Paths.get(parts[1]), withRepeatedNames(bytes.toByteArray()));
                bytes.reset();
                zip = new ZipOutputStream(bytes);
            } else if (argument.charAt(parts[0].length()) == '*') {
                zip.setLevel(Deflater.NO_COMPRESSION);
                for (int i = Integer.parseInt(parts[0]); i > 0; i--) {
                    add(zip, "filler/" + i, parts[1]);
                }
            } else {
                add(zip, parts[0], parts[1]);
            }
        }
    }

    private static void add(ZipOutputStream zip, String name, String file) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(Paths.get(file), zip);
    }

    /** ZipOutputStream refuses a name twice, so the second is given as "X.again" and becomes "X.class" here. */
    private static byte[] withRepeatedNames(byte[] archive) {
        String text = new String(archive, StandardCharsets.ISO_8859_1);
        return text.replace(".again", ".class").getBytes(StandardCharsets.ISO_8859_1);
    }
}
