package io.github.camelmpi.wire.payload;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.MalformedDataException;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A class of the JDK whose values travel as their standard text, after the class's place in a closed list. */
record TextValue<T>(Class<T> type, Function<T, Object> standard, Function<String, T> parser) {

    /** A subclass comes before its superclass. Formatters, unlike {@code toString}, never leave the seconds out. */
    private static final List<TextValue<?>> ALL = List.of(
            plain(Instant.class, Instant::parse),
            plain(LocalDate.class, LocalDate::parse),
            iso(LocalTime.class, DateTimeFormatter.ISO_LOCAL_TIME, LocalTime::parse),
            iso(LocalDateTime.class, DateTimeFormatter.ISO_LOCAL_DATE_TIME, LocalDateTime::parse),
            iso(OffsetTime.class, DateTimeFormatter.ISO_OFFSET_TIME, OffsetTime::parse),
            iso(OffsetDateTime.class, DateTimeFormatter.ISO_OFFSET_DATE_TIME, OffsetDateTime::parse),
            iso(ZonedDateTime.class, DateTimeFormatter.ISO_ZONED_DATE_TIME, ZonedDateTime::parse),
            plain(Duration.class, Duration::parse),
            plain(Period.class, Period::parse),
            plain(Year.class, text -> Year.of(Integer.parseInt(text))),
            iso(YearMonth.class, DateTimeFormatter.ofPattern("uuuu-MM"), YearMonth::parse),
            plain(MonthDay.class, MonthDay::parse),
            plain(ZoneId.class, ZoneId::of),
            plain(UUID.class, UUID::fromString),
            plain(URI.class, URI::create),
            new TextValue<>(Timestamp.class, Timestamp::toInstant, text -> Timestamp.from(Instant.parse(text))),
            new TextValue<>(java.sql.Date.class, java.sql.Date::toLocalDate, java.sql.Date::valueOf),
            new TextValue<>(Time.class, TextValue::timeOfDay, TextValue::sqlTime),
            new TextValue<>(Date.class, Date::toInstant, text -> Date.from(Instant.parse(text))));

    private static <T> TextValue<T> plain(Class<T> type, Function<String, T> parser) {
        return new TextValue<>(type, value -> value, parser);
    }

    private static <T extends TemporalAccessor> TextValue<T> iso(
            Class<T> type, DateTimeFormatter format, Function<String, T> parser) {
        return new TextValue<>(type, format::format, parser);
    }

    /** The conversions of {@link Time} itself drop its milliseconds. */
    @SuppressWarnings("JavaUtilDate")
    private static String timeOfDay(Time time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(
                Instant.ofEpochMilli(time.getTime()).atZone(ZoneId.systemDefault()));
    }

    private static Time sqlTime(String text) {
        return new Time(ZonedDateTime.of(LocalDate.EPOCH, LocalTime.parse(text), ZoneId.systemDefault())
                .toInstant()
                .toEpochMilli());
    }

    static @Nullable TextValue<?> of(Object value) {
        for (TextValue<?> kind : ALL) {
            if (kind.type.isInstance(value)) {
                return kind;
            }
        }
        return null;
    }

    String text(Object value) {
        return standard.apply(type.cast(value)).toString();
    }

    void write(ByteWriter sink, Object value) {
        sink.putByte(ALL.indexOf(this)).putString(text(value));
    }

    static Object read(ByteReader source) {
        int place = source.getByte();
        String text = source.getString();
        try {
            return ALL.get(place).parser.apply(text);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | DateTimeException e) {
            throw new MalformedDataException("a value of kind " + place + " that cannot be read: " + e.getMessage());
        }
    }
}
