package io.github.camelmpi.wire.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import io.github.camelmpi.wire.MalformedDataException;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimesAndOptionalsTest {

    /** The second 02:30 of the night on which the clocks go back. */
    private static final ZonedDateTime PARIS = ZonedDateTime.parse("2026-10-25T02:30:00+01:00[Europe/Paris]");

    private static final Instant NANOS = Instant.ofEpochSecond(1_800_000_000, 123_456_789);

    record Order(Optional<String> note, OptionalInt count, Optional<Instant> due, ZonedDateTime at, Timestamp row) {}

    record Moment(Instant at) {}

    record Offset(OffsetDateTime at) {}

    static List<Object> values() {
        return List.of(
                NANOS,
                Instant.MAX,
                PARIS,
                PARIS.withEarlierOffsetAtOverlap(),
                PARIS.toOffsetDateTime(),
                PARIS.toOffsetDateTime().toOffsetTime(),
                PARIS.toLocalDateTime(),
                PARIS.toLocalDate(),
                PARIS.toLocalTime(),
                Duration.ofNanos(-1),
                Period.of(1, 2, 3),
                Year.of(476),
                YearMonth.of(2026, 12),
                MonthDay.of(2, 29),
                ZoneId.of("Asia/Kolkata"),
                ZoneOffset.ofHours(-3),
                new UUID(1, -1),
                URI.create("s3://bucket/a%20b"),
                Date.from(NANOS),
                Timestamp.from(NANOS),
                java.sql.Date.valueOf("2026-12-26"),
                new Time(Time.valueOf("12:30:00").getTime() + 250));
    }

    @ParameterizedTest
    @MethodSource("values")
    void itComesBackAsItselfAloneAndAsAKeyOrValue(Object value) {
        assertThat(roundTrip(value)).isEqualTo(value).hasSameClassAs(value);
        assertThat(roundTrip(Map.of(value, List.of(value)))).isEqualTo(Map.of(value, List.of(value)));
    }

    @Test
    void aRecordKeepsItsOptionalsItsZoneAndItsNanoseconds() {
        Order full =
                new Order(Optional.of(" 12 "), OptionalInt.of(3), Optional.of(NANOS), PARIS, Timestamp.from(NANOS));
        Order empty = new Order(Optional.empty(), OptionalInt.empty(), Optional.empty(), PARIS, new Timestamp(5));

        assertThat(Binding.bind(roundTrip(full), Order.class)).isEqualTo(full);
        assertThat(Binding.bind(roundTrip(empty), Order.class)).isEqualTo(empty);
        assertThat(Binding.bind(Map.of("at", PARIS, "row", new Timestamp(5)), Order.class))
                .isEqualTo(empty);
    }

    @Test
    void aZonedTimeIsBoundToATypeThatHasNoZone() {
        assertThat(Binding.bind(Map.of("at", PARIS), Moment.class)).isEqualTo(new Moment(PARIS.toInstant()));
        assertThat(Binding.bind(Map.of("at", PARIS), Offset.class)).isEqualTo(new Offset(PARIS.toOffsetDateTime()));
    }

    @Test
    void anOptionalTravelsAsItsContentAndIsBoundBack() {
        assertThat(roundTrip(List.of(Optional.of("a"), Optional.empty(), OptionalLong.of(1), OptionalDouble.of(2))))
                .isEqualTo(Arrays.asList("a", null, 1L, 2.0));
        assertThat(Binding.bind("[a", new TypeReference<Optional<String>>() {}.getType()))
                .isEqualTo(Optional.of("[a"));
        assertThat(Binding.bind(null, Optional.class)).isEqualTo(Optional.empty());
        assertThat(Binding.bind(null, OptionalInt.class)).isEmpty();
        assertThat(Binding.bind(4, OptionalInt.class)).hasValue(4);
    }

    @Test
    void timesStayTimesInTheUntypedPartsOfADeclaredType() {
        List<Map<String, Object>> rows = List.of(Map.of("day", LocalDate.of(2026, 1, 2)));

        assertThat(Binding.bind(rows, new TypeReference<List<Map<String, Object>>>() {}.getType()))
                .isEqualTo(rows);
    }

    @Test
    void asTextTheyAreIso8601WithTheirSeconds() {
        assertThat(Binding.bind(PARIS, String.class)).isEqualTo("2026-10-25T02:30:00+01:00[Europe/Paris]");
        assertThat(Binding.bind(PARIS.toLocalTime(), String.class)).isEqualTo("02:30:00");
        assertThat(Binding.bind(Date.from(NANOS), String.class)).isEqualTo("2027-01-15T08:00:00.123Z");
    }

    @Test
    void textThatIsNotItsKindOfValueIsMalformed() {
        byte[] bytes = Payloads.encode(NANOS);
        bytes[bytes.length - 1] = '!';
        assertThatThrownBy(() -> Payloads.decode(bytes)).isInstanceOf(MalformedDataException.class);
        bytes[1] = 99;
        assertThatThrownBy(() -> Payloads.decode(bytes)).isInstanceOf(MalformedDataException.class);
    }

    private static Object roundTrip(Object value) {
        return Payloads.decode(Payloads.encode(value));
    }
}
