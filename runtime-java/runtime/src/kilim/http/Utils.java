package kilim.http;

import java.util.Arrays;

/** Kilim's helpers for arrays. */
public class Utils {
    /** Exists for Kilim's API. */
    public Utils() {}

    /** Returns a copy of an array, of the same type, with room for {@code extra} more elements. */
    public static Object[] growArray(Object[] array, int extra) {
        return Arrays.copyOf(array, array.length + extra);
    }

    /** Returns a copy of an array, with room for {@code extra} more elements. */
    public static int[] growArray(int[] array, int extra) {
        return Arrays.copyOf(array, array.length + extra);
    }
}
