package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.LauncherKind;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the host does with a body and a path, which is the same for every launcher. */
class BodyWriteTest {

    record Place(float x, short floor) {}

    record Reading(int n, String name, boolean ok, Instant at, DayOfWeek day, Place place, double[] pair) {}

    private static Ranks ranks;

    @TempDir
    Path folder;

    @BeforeAll
    static void launch() {
        ranks = new Ranks(LauncherKind.EMBEDDED, 3);
    }

    @AfterAll
    static void stop() {
        ranks.close();
    }

    private Path write(String options, Object body) throws Exception {
        return ranks.write("", folder.resolve("out.h5"), options, body).path();
    }

    @Test
    void aStreamOfRecordsBecomesADatasetPerFieldInInputOrder() throws Exception {
        AtomicBoolean closed = new AtomicBoolean();
        Stream<Reading> readings = IntStream.range(0, 50_000)
                .mapToObj(i -> new Reading(
                        i,
                        "ü" + i,
                        i % 3 == 0,
                        Instant.ofEpochMilli(i),
                        DayOfWeek.MONDAY,
                        new Place(i / 2f, (short) 4),
                        new double[] {i, -i}))
                .onClose(() -> closed.set(true));

        H5py.check(write("textWidth=7", readings), """
                i = np.arange(50000)
                same(f['n'], i, 'i4')
                same(f['ok'], i % 3 == 0, bool)
                same(f['at'], i * 1000000, 'i8')
                same(f['place/x'], i / 2, 'f4')
                same(f['place/floor'], i * 0 + 4, 'i2')
                same(f['pair'], np.stack([i, -i], 1), 'f8')
                assert f['name'].dtype.itemsize == 7 and list(f['name'].asstr()[()]) == ['\\u00fc%d' % n for n in i]
                assert set(f['day'][()]) == {b'MONDAY'}
                """);
        assertThat(closed).isTrue();
    }

    @Test
    void aMapOfArraysBecomesNamedDatasets() throws Exception {
        Map<String, Object> body = Map.of(
                "w", new float[][] {{1, 2}, {3, 4}, {5, 6}, {7, 8}},
                "layer", Map.of("bias", new long[] {Long.MIN_VALUE}, "mask", new boolean[] {true, false}),
                "on", LocalDate.of(1970, 1, 2),
                "none", new double[0],
                "bytes", new byte[] {-1});

        H5py.check(write("dataset=model&types.bytes=uint8", body), """
                same(f['model/w'], [[1, 2], [3, 4], [5, 6], [7, 8]], 'f4')
                same(f['model/layer/bias'], [-2**63], 'i8')
                same(f['model/layer/mask'], [True, False], bool)
                same(f['model/on'], [86400 * 10**9], 'i8')
                same(f['model/none'], [], 'f8')
                same(f['model/bytes'], [255], 'u1')
                """);
    }

    @Test
    void aPlainArrayIsTheDatasetData() throws Exception {
        double[] values = IntStream.range(0, 300_001).asDoubleStream().toArray();

        H5py.check(write("", values), "same(f['data'], np.arange(300001), 'f8')");
    }

    @Test
    void jsonWhoseFirstNumberIsWholeStillKeepsItsFractions() throws Exception {
        String json =
                "[{\"v\": 1, \"t\": \"1970-01-01T01:00:01+01:00\"}, {\"t\": \"1970-01-01T00:00:02Z\", \"v\": 2.5}]";

        H5py.check(write("types.t=time", json), "same(f['v'], [1, 2.5], 'f8'); same(f['t'], [1e9, 2e9], 'i8')");
    }

    @Test
    void aSourceMayReuseItsRow() throws Exception {
        int[] row = new int[1];
        Stream<int[]> rows = IntStream.range(0, 4).mapToObj(i -> {
            row[0] = i;
            return row;
        });

        H5py.check(write("", rows), "same(f['data'], [[0], [1], [2], [3]], 'i4')");
    }

    @Test
    void aLongLazyBodyReachesATaskInOrder() throws Exception {
        Path file = folder.resolve("out.h5");

        ranks.write("echo", file, "", IntStream.range(0, 400_000));

        H5py.check(file, "same(f['data'], np.arange(400000), 'i8')");
    }

    static Stream<Arguments> badBodies() {
        return Stream.of(
                arguments("textWidth=3", List.of("abc", "éé"), "/data, row 1: \"éé\" takes 4 bytes in UTF-8"),
                arguments("", List.of(Map.of("a", 1), Map.of("b", 1)), "element 1 has the fields [b]"),
                arguments("", Arrays.asList(1.0, null), "row 1: the value is null"),
                arguments("", List.of(1, "x"), "row 1: \"x\" does not fit int64"),
                arguments("", new int[][] {{1, 2}, {3}}, "row 1: found the shape [1] where the first row has [2]"),
                arguments("types.data=uint8", List.of(256), "256 does not fit uint8"),
                arguments("types.data=uint64", List.of(-1), "-1 does not fit uint64"),
                arguments("types.data=float32", new double[] {1e300}, "does not fit float32"),
                arguments("types.dta=int8", List.of(1), "types.dta names no field; the fields are [data]"),
                arguments("", List.of(Instant.parse("2400-01-01T00:00:00Z")), "outside the years"),
                arguments("", List.of(new File("x")), "cannot write a java.io.File"),
                arguments("", "plain text", "expected a list"),
                arguments("fileExist=Fail", List.of(1), "exists, and fileExist is Fail"));
    }

    @ParameterizedTest
    @MethodSource("badBodies")
    void badInputIsNamedAndChangesNothing(String options, Object body, String message) throws Exception {
        Path file = Files.writeString(folder.resolve("out.h5"), "older");

        assertThatThrownBy(() -> write(options, body))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);

        assertThat(file).hasContent("older");
        assertThat(Ranks.names(folder)).containsExactly("out.h5");
    }

    @Test
    void aNameFromAnExpressionStaysUnderItsFolder() throws Exception {
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.createSymbolicLink(out.resolve("up"), folder);
        String dated = "mpi:write?file=" + out + "/${date:header.at:yyyy}/${header.name}.h5";
        String named = "mpi:write?directory=" + out + "&file=${header.name}";

        ranks.request(
                dated,
                List.of(1),
                Map.of("name", "a", "at", Instant.parse("2031-06-01T00:00:00Z").toEpochMilli()));

        assertThat(out.resolve("2031/a.h5")).isRegularFile();
        for (String name : List.of("../a.h5", "up/a.h5", folder + "/a.h5")) {
            assertThatThrownBy(() -> ranks.request(named, List.of(1), Map.of("name", name)))
                    .hasMessageContaining("which is outside " + out);
        }
        assertThatThrownBy(() -> ranks.request(named, List.of(1), Map.of())).hasMessageContaining("gives no name");
        assertThat(Ranks.names(folder)).containsExactly("out");
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndALinkToItStaysALink() throws Exception {
        Path real = Files.writeString(folder.resolve("real.h5"), "older");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("out.h5"), real);

        write("", List.of(1));

        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
        H5py.check(real, "same(f['data'], [1], 'i8')");
    }

    @Test
    void aFolderIsNotReplaced() throws Exception {
        Files.createDirectory(folder.resolve("out.h5"));

        assertThatThrownBy(() -> write("", List.of(1))).hasMessageContaining("it is a folder");
    }
}
