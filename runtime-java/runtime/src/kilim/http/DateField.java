package kilim.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * The Date field for one second. Threads may race to replace it: it is immutable, and any copy will do. It uses none of
 * the JDK's formatters, which read files and so can fail when descriptors run out.
 */
final class DateField {
    private static final String[] DAYS = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    private static final String[] MONTHS = {
            "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

    private static DateField latest = new DateField(0);

    final byte[] line;
    private final long second;

    DateField(long second) {
        this.second = second;
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        String day = DAYS[time.getDayOfWeek().ordinal()] + ", " + twoDigits(time.getDayOfMonth()) + " "
                     + MONTHS[time.getMonthValue() - 1] + " " + time.getYear();
        String clock =
                twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond());
        line = ("Date: " + day + " " + clock + " GMT\r\n").getBytes(US_ASCII);
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    static byte[] now() {
        long second = System.currentTimeMillis() / 1000;
        DateField field = latest;
        if (field.second != second) {
            field = new DateField(second);
            latest = field;
        }
        return field.line;
    }
}
