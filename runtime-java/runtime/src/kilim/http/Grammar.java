package kilim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The character classes and small forms of RFC 9110 and RFC 3986. */
final class Grammar {
    private static final String ALPHANUMERIC = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final boolean[] TOKEN = setOf(ALPHANUMERIC + "!#$%&'*+-.^_`|~");
    private static final boolean[] HOST = setOf(ALPHANUMERIC + "-._~%!$&'()*+,;=:[]");
    private static final int DELETE = 0x7f;

    private Grammar() {}

    private static boolean[] setOf(String members) {
        boolean[] set = new boolean[256];
        for (char member : members.toCharArray()) {
            set[member] = true;
        }
        return set;
    }

    static boolean isBlank(int c) {
        return c == ' ' || c == '\t';
    }

    /** Whether a byte or a char may not stand in a field value. */
    static boolean isControl(int c) {
        return c >= 0 && c < ' ' && c != '\t' || c == DELETE;
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The value of a hexadecimal digit, or -1. */
    static int hexValue(byte digit) {
        return digit < 0 ? -1 : Character.digit(digit, 16);
    }

    static boolean isToken(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= TOKEN.length || !TOKEN[c]) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** The index of the first byte that is not part of a token, or {@code end}. */
    static int skipToken(byte[] bytes, int start, int end) {
        return skip(TOKEN, bytes, start, end);
    }

    /** The index of the first byte that is not part of a host and port, or {@code end}. */
    static int skipHost(byte[] bytes, int start, int end) {
        return skip(HOST, bytes, start, end);
    }

    private static int skip(boolean[] set, byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && set[bytes[at] & 0xff]) {
            at++;
        }
        return at;
    }

    static int skipBlanks(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The end of a range once its trailing blanks are cut. */
    static int trimEnd(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && isBlank(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    /** The index of a character, or {@code end}. */
    static int find(byte[] bytes, int start, int end, char wanted) {
        int at = start;
        while (at < end && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** Whether a range spells an ASCII text exactly. */
    static boolean spells(byte[] bytes, int start, int end, String text) {
        if (text == null || text.length() != end - start) {
            return false;
        }
        for (int i = start; i < end; i++) {
            if (bytes[i] != text.charAt(i - start)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a range spells a lower-case ASCII word, in any case. */
    static boolean spellsAnyCase(byte[] bytes, int start, int end, String word) {
        if (word.length() != end - start) {
            return false;
        }
        for (int i = start; i < end; i++) {
            int c = bytes[i];
            if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word.charAt(i - start)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a comma-separated list holds a lower-case word, in any case. */
    static boolean lists(byte[] bytes, int start, int end, String word) {
        int at = start;
        while (at < end) {
            int comma = find(bytes, at, end, ',');
            int first = skipBlanks(bytes, at, comma);
            if (spellsAnyCase(bytes, first, trimEnd(bytes, first, comma), word)) {
                return true;
            }
            at = comma + 1;
        }
        return false;
    }

    /** The byte that the percent sign at {@code at} stands for, or -1 if two hexadecimal digits do not follow it. */
    static int escapedByte(byte[] bytes, int at, int end) {
        if (at + 2 >= end) {
            return -1;
        }
        int high = hexValue(bytes[at + 1]);
        int low = hexValue(bytes[at + 2]);
        return high < 0 || low < 0 ? -1 : high * 16 + low;
    }

    /** Decodes percent escapes as UTF-8, with {@code plus} for each plus sign. A broken escape stays as it is. */
    static String decode(byte[] bytes, int start, int end, char plus) {
        byte[] decoded = new byte[end - start];
        int size = 0;
        int at = start;
        while (at < end) {
            int escaped = bytes[at] == '%' ? escapedByte(bytes, at, end) : -1;
            if (escaped >= 0) {
                decoded[size++] = (byte) escaped;
                at += "%00".length();
            } else {
                decoded[size++] = bytes[at] == '+' ? (byte) plus : bytes[at];
                at++;
            }
        }
        return new String(decoded, 0, size, UTF_8);
    }
}
