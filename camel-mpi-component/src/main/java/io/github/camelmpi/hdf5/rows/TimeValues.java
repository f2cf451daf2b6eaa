package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.wire.payload.Payloads;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Writes times: as nanoseconds where they name an instant, and otherwise as ISO 8601 text. */
final class TimeValues {

    private TimeValues() {}

    /** The value as an instant, if it is a time. One without a zone counts as UTC. */
    @SuppressWarnings("JavaUtilDate") // Camel's headers and JDBC rows hold them
    static @Nullable Instant instant(Object value) {
        if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Instant.from((TemporalAccessor) value);
        }
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Date date) {
            return date instanceof Timestamp precise ? precise.toInstant() : Instant.ofEpochMilli(date.getTime());
        }
        return null;
    }

    /** Whether it is a duration, a zone, or a part of a time such as a time of day. */
    static boolean isKeptAsText(Object value) {
        return value instanceof TemporalAmount
                || value instanceof ZoneId
                || (value instanceof TemporalAccessor && instant(value) == null);
    }

    static void put(Object value, BlockSink sink) {
        Instant time = instant(value);
        if (time == null) {
            throw sink.refuse("a " + value.getClass().getName() + " does not fit "
                    + sink.spec().type());
        }
        if (sink.spec().type().kind() == Kind.TEXT) {
            sink.put(Payloads.text(value));
        } else {
            sink.put(time);
        }
    }

    static Instant parse(String text, BlockSink sink) {
        try {
            return ZonedDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw sink.refuse("\"" + text + "\" is not a time such as 2030-01-31T12:00:00Z");
        }
    }
}
