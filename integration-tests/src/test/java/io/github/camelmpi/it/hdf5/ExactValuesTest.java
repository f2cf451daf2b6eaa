package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.camelmpi.world.LauncherKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value is stored as it was given, under the name that was meant, or the write fails. */
class ExactValuesTest {

    private static final BigInteger HASH = new BigInteger("9344170403720592284");
    private static final long ODD = (1L << 53) + 1;

    private static Ranks ranks;

    @TempDir
    Path folder;

    @BeforeAll
    static void launch() {
        ranks = new Ranks(LauncherKind.EMBEDDED, 2);
    }

    @AfterAll
    static void stop() {
        ranks.close();
    }

    private Path write(String task, String options, Object body) throws Exception {
        return ranks.write(task, folder.resolve("out.h5"), options, body).path();
    }

    static Stream<Arguments> keptValues() {
        DoubleAdder half = new DoubleAdder();
        half.add(0.5);
        return Stream.of(
                arguments("echo", "types.data=uint64", List.of(1, HASH), "[1, 9344170403720592284], 'u8'"),
                arguments("echo", "", List.of(HASH, 1), "[9344170403720592284, 1], 'u8'"),
                arguments("", "", "[1, 9344170403720592284]", "[1, 9344170403720592284], 'u8'"),
                arguments("", "types.data=int64", List.of(BigDecimal.valueOf(ODD)), "[2**53 + 1], 'i8'"),
                arguments("", "", List.of(1L << 60, 0.5, Double.NaN), "[2.0**60, 0.5, np.nan], 'f8'"),
                arguments("", "types.data=float64", List.of(ODD, 0.5), "[2.0**53, 0.5], 'f8'"),
                arguments("echo", "", List.of(new BigDecimal("0.33333333333333333333")), "[1 / 3], 'f8'"),
                arguments("", "types.data=int64", "[9007199254740993.0]", "[2**53 + 1], 'i8'"),
                arguments("", "", "[0.1, -0.0, 1e2, NaN]", "[0.1, -0.0, 100, np.nan], 'f8'"),
                arguments("", "", List.of(half), "[0.5], 'f8'"),
                arguments("", "", List.of(Optional.of(3)), "[3], 'i8'"),
                arguments("", "", List.of(Timestamp.from(Instant.ofEpochSecond(1, 7))), "[10**9 + 7], 'i8'"));
    }

    @ParameterizedTest
    @MethodSource("keptValues")
    void aNumberKeepsItsValue(String task, String options, Object body, String expected) throws Exception {
        H5py.check(write(task, options, body), "same(f['data'], " + expected + ")");
    }

    static Stream<Arguments> refusedValues() {
        return Stream.of(
                arguments(
                        "", "", "[{\"id\":9007199254740993},{\"id\":0.5}]", "/id, row 0: " + ODD + " would be rounded"),
                arguments("", "", List.of(0.5, Long.MAX_VALUE), "row 1: 9223372036854775807 would be rounded"),
                arguments("", "", List.of(new double[1], new long[] {ODD}), "row 1: " + ODD + " would be rounded"),
                arguments("", "", List.of(BigDecimal.valueOf(ODD)), "row 0: " + ODD + " would be rounded"),
                arguments("echo", "", List.of(0.5, HASH), "row 1: " + HASH + " would be rounded in float64"),
                arguments("echo", "", List.of(0.5f, 0.1), "row 1: 0.1 would be rounded in float32"),
                arguments("echo", "", List.of(0.5f, (1 << 24) + 1), "row 1: 16777217 would be rounded in float32"),
                arguments("echo", "", List.of(1, HASH), "choose another with the option types."),
                arguments("", "", "[1e400, 1]", "1E+400 does not fit float64"),
                arguments("", "", "[1e-400, 1]", "1E-400 does not fit float64"),
                arguments("", "types.data=int32", "[1.00000000000000000001]", "not fit int32"),
                arguments("", "", "[{\"a\":1,\"a\":2}]", "Duplicate"),
                arguments("", "", List.of(HASH, -1), "row 1: -1 does not fit uint64"),
                arguments("", "", List.of(List.of(HASH), new long[] {-1}), "row 1: -1 does not fit uint64"),
                arguments("", "", List.of(BigInteger.TWO.pow(64)), "18446744073709551616 does not fit"),
                arguments("", "", List.of(new BigDecimal("1e400")), "1E+400 does not fit float64"),
                arguments("", "", List.of(new BigDecimal("1e-400")), "1E-400 does not fit float64"),
                arguments("", "types.data=int8", List.of(new BigDecimal("1.00000000000000000001")), "not fit int8"),
                arguments("echo", "", List.of(0, 1, 2, 3, 4, 5, 6, "x", 8, 9), "/data, row 7: \"x\" does not fit"));
    }

    @ParameterizedTest
    @MethodSource("refusedValues")
    void aValueThatWouldChangeIsRefusedWithItsRow(String task, String options, Object body, String message) {
        assertThatThrownBy(() -> write(task, options, body)).hasMessageContaining(message);

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aTaskReadsEveryUint64() throws Exception {
        Path file = write("", "", List.of(HASH, 1));

        assertThat(ranks.request("mpi:read:echo?dataset=data&file=" + file, null, Map.of()))
                .usingRecursiveComparison()
                .isEqualTo(List.of(List.of(HASH), new long[] {1}));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "echo"})
    void timesAndTheirKinAreWrittenFromAMap(String task) throws Exception {
        ZonedDateTime zoned = ZonedDateTime.parse("1970-01-01T01:00:02+01:00[Europe/Paris]");
        Map<String, Object> row = Map.of(
                "at",
                Instant.ofEpochSecond(1),
                "on",
                LocalDate.of(1970, 1, 2),
                "zoned",
                zoned,
                "spelt",
                zoned,
                "id",
                new UUID(0, 1),
                "took",
                Duration.ofMinutes(90),
                "clock",
                LocalTime.NOON,
                "maybe",
                Optional.of(2.5));

        H5py.check(write(task, "types.spelt=RAW(text(40))", List.of(row)), """
                same(f['at'], [10**9], 'i8')
                same(f['on'], [86400 * 10**9], 'i8')
                same(f['zoned'], [2 * 10**9], 'i8')
                same(f['maybe'], [2.5], 'f8')
                assert [f[name].asstr()[0] for name in ('spelt', 'id', 'took', 'clock')] == [
                    '1970-01-01T01:00:02+01:00[Europe/Paris]', '00000000-0000-0000-0000-000000000001', 'PT1H30M', '12:00']
                """);
    }

    /** A bean, whose times are text unless a type is chosen. */
    public static final class Visit {
        public ZonedDateTime getAt() {
            return ZonedDateTime.parse("1970-01-01T01:00:02+01:00[Europe/Paris]");
        }
    }

    @Test
    void aBeansTimeWithAZoneMayBeWrittenAsATime() throws Exception {
        H5py.check(write("", "types.at=time", List.of(new Visit())), "same(f['at'], [2 * 10**9], 'i8')");
    }

    @Test
    void theDatasetMayBeAnExpressionForWritingAndReading() throws Exception {
        Path file = folder.resolve("jobs.h5");
        String where = "?file=" + file + "&dataset=/job${header.job}";

        for (int job = 1; job <= 2; job++) {
            ranks.request("mpi:write" + where + "&fileExist=Append&types.data=int8", List.of(job), Map.of("job", job));
        }

        H5py.check(file, "assert list(f) == ['job1', 'job2']; same(f['job2'], [2], 'i1')");
        assertThat(ranks.request("mpi:read:Sum" + where + "&reduce=sum", null, Map.of("job", 2)))
                .isEqualTo(2.0);
        for (String dataset :
                List.of("${header.job}", "/job${header.job}", "/jobs/${header.job}", "/${header.job}/x")) {
            assertThatThrownBy(() -> write("", "dataset=" + dataset, List.of(1)))
                    .hasMessageContainingAll("gives no name", "it has no ${header.job}");
        }
        assertThatThrownBy(() -> write("", "hints.cb_nodes=${header.n}", List.of(1)))
                .hasStackTraceContaining("a hint cannot be an expression");
    }

    @Test
    void theManualsFirstExampleKeepsEveryBatch() throws Exception {
        String manual = Files.readString(Path.of(System.getProperty("camelmpi.checkout"), "docs", "hdf5.md"));
        int start = manual.indexOf(".to(\"mpi:write") + ".to(\"".length();
        String uri = manual.substring(start, manual.indexOf('"', start)) + "&directory=" + folder;

        ranks.request(uri, List.of(1), Map.of());
        ranks.request(uri, List.of(2), Map.of());

        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)).hasSize(2);
        }
    }
}
