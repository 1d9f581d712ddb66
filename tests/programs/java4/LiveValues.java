import kilim.Pausable;
import probe.Program;

/** Values of every type come back, from locals and from under the arguments of a call. */
public class LiveValues extends Program {
    public void execute() throws Pausable {
        locals(true, (byte) -3, '\uffff', (short) -300, 1 << 31, -1L << 40, -0f, Double.MIN_VALUE, "text",
                new int[2][3]);
        log(mix(p(1), p(2L), p(3f), p(4d), p("five"), null, p('7')));
        log(p(1L) + p(2) * (p(3d) - p(4f) / (p((byte) 5) + p((short) 6))));
        float oddNan = Float.intBitsToFloat(0x7fc12345);
        double wideNan = Double.longBitsToDouble(0xfff8000000012345L);
        p();
        log(Float.floatToRawIntBits(oddNan) + " " + Double.doubleToRawLongBits(wideNan));
    }

    void locals(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, int[][] grid)
            throws Pausable {
        p();
        log(z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + text + grid[1].length);
    }

    static String mix(int i, long j, float f, double d, String text, Object nothing, char c) throws Pausable {
        return i + p(" ") + j + p(" ") + f + d + text + nothing + p(c);
    }
}
