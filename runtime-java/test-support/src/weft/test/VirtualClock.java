package weft.test;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** Virtual time as a {@link Clock}. */
final class VirtualClock extends Clock {
    private final Alarms alarms;
    private final ZoneId zone;

    VirtualClock(Alarms alarms, ZoneId zone) {
        this.alarms = alarms;
        this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new VirtualClock(alarms, other);
    }

    @Override
    public Instant instant() {
        return Instant.EPOCH.plusNanos(alarms.now());
    }
}
