package io.github.camelmpi.it.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.support.json.JsonWriter;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Extend, write keys, compression and packing promise with either HDF5 library. The world has three ranks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class GrowingFileContract {

    private static final String EXTEND = "fileExist=Extend";

    record Reading(long id, Instant at, String sensor) {}

    Ranks ranks;
    Path folder;
    Path file;

    abstract Ranks launch();

    @BeforeAll
    void start() {
        ranks = launch();
    }

    @AfterAll
    void stop() {
        ranks.close();
    }

    @BeforeEach
    void choosePath(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("data"));
        file = folder.resolve("100%.h5");
    }

    private Exchange send(String operation, String options, Object body, Object key) throws Exception {
        Map<String, Object> headers = new HashMap<>(Map.of("file", file));
        if (key != null) {
            headers.put(MpiHeaders.WRITE_KEY, key);
        }
        return ranks.exchange(
                "mpi:" + operation + "?directory=/&file=${header.file}" + (options.isEmpty() ? "" : "&" + options),
                body,
                headers);
    }

    private WriteResult write(String options, Object body) throws Exception {
        return send("write", options, body, null).getMessage().getBody(WriteResult.class);
    }

    private boolean repeats(String options, Object body, Object key) throws Exception {
        return send("write", options, body, key).getMessage().getHeader(MpiHeaders.WRITE_REPEATED, Boolean.class);
    }

    private static long[] range(long from, long to) {
        return LongStream.range(from, to).toArray();
    }

    private Path parts() {
        return folder.resolve("100%.h5.parts");
    }

    @Test
    void batchesOfRecordsBecomeOneArrayEachInFewFilesThatCanBeMoved() throws Exception {
        WriteResult last = null;
        for (int batch = 0; batch < 40; batch++) {
            last = write(
                    EXTEND,
                    LongStream.range(5000L * batch, 5000L * batch + 5000)
                            .mapToObj(i -> new Reading(i, Instant.ofEpochSecond(i), "s" + i % 7)));
        }
        write(EXTEND, List.of());

        assertThat(last.datasets().get("/id").shape()).containsExactly(200_000L);
        assertThat(last.datasets().get("/id").rowsPerRank()).containsExactly(1667L, 1667L, 1666L);
        assertThat(Ranks.names(parts()))
                .filteredOn(name -> name.endsWith(".h5"))
                .hasSizeBetween(2, 6);
        Path moved = Files.move(folder, folder.resolveSibling("moved")).resolve(file.getFileName());
        H5py.check(moved, """
                assert sorted(f) == ['at', 'id', 'sensor'] and 'nanoseconds' in f['at'].attrs['units']
                same(f['id'], np.arange(200000), 'i8')
                same(f['at'], np.arange(200000) * 10**9, 'i8')
                assert f['sensor'][199999] == b's2'
                """);
        assertThat(H5py.run("h5dump", "-d", "/id", "-s", "199998", "-c", "2", moved.toString()))
                .contains("( 200000 )", "199998, 199999");
    }

    @Test
    void aRaggedIndexGoesOn() throws Exception {
        for (int batch = 0; batch < 4; batch++) {
            List<Tasks.Cell> cells = IntStream.range(0, batch == 2 ? 0 : 5)
                    .mapToObj(i -> new Tasks.Cell(i, i % 3))
                    .toList();
            send(
                    "write:Cells",
                    EXTEND,
                    WriteInput.of(cells).withCommon(new Tasks.Population("growing", batch == 1)),
                    null);
        }

        H5py.check(file, """
                same(f['growing/ids'], list(range(5)) * 3, 'u8')
                same(f['growing/offsets'], np.cumsum([0] + [0, 1, 2, 0, 1] * 3), 'i8')
                same(f['growing/deep/data'], [[1, 0, .5], [2, 0, 1], [2, 1, 1], [4, 0, 2]] * 3, 'f8')
                """);
    }

    @Test
    void whatWouldChangeATypeAShapeOrTheFieldsIsRefusedAndChangesNothing() throws Exception {
        write(EXTEND, List.of(Map.of("a", 1.5, "b", List.of(1, 2))));
        byte[] before = Files.readAllBytes(file);

        assertThatThrownBy(() -> write(EXTEND, List.of(Map.of("a", 1, "b", List.of(1, 2)))))
                .hasMessageContainingAll("/a is float64 (n)", "int64 (n)");
        assertThatThrownBy(() -> write(EXTEND, List.of(Map.of("a", 1.5, "b", List.of(1)))))
                .hasMessageContainingAll("/b is int64 (n, 2)", "int64 (n, 1)");
        assertThatThrownBy(() -> write(EXTEND, List.of(Map.of("a", 1.5)))).hasMessageContaining("no field for its /b");
        assertThatThrownBy(() -> write(EXTEND, List.of(Map.of("a", 1.5, "b", List.of(1, 2), "c", 1))))
                .hasMessageContaining("/c, of which it has 0 rows");
        assertThatThrownBy(() -> write(EXTEND + "&compression=gzip", range(0, 1)))
                .hasStackTraceContaining("mpi:pack");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void anotherToolsFileIsExtendedAndPackedWithAllThatItHolds() throws Exception {
        H5py.create(file, """
                f.create_dataset('data', data=np.arange(50000, dtype='>i8'), compression='gzip').attrs['unit'] = 'mV'
                f.create_dataset('g/table', data=np.ones(20000, [('x', 'f4'), ('n', 'u2')]), compression='gzip').attrs['n'] = [1, 2]
                f['g/names'] = ['a', '\\U0001f600']
                f['alias'], f['soft'], f['far'] = f['data'], h5py.SoftLink('/g'), h5py.ExternalLink('x.h5', '/y')
                f.attrs['notes'] = ['x', 'yz']
                """);
        String whole = """
                same(f['data'], np.arange(50020), 'i8')
                assert f['alias'] == f['data'] and f['data'].attrs['unit'] == 'mV' and list(f.attrs['notes']) == ['x', 'yz']
                assert f['soft/table']['n'].sum() == 20000 and list(f['g/table'].attrs['n']) == [1, 2]
                assert f['g/names'].asstr()[1] == '\\U0001f600' and f.get('far', getlink=True).path == '/y'
                same(f['more'], [1, 2], 'i8')
                """;

        write(EXTEND, range(50_000, 50_010));
        write("fileExist=Append&dataset=more", range(1, 2));
        write(EXTEND, Map.of("data", range(50_010, 50_020), "more", range(2, 3)));
        H5py.check(file, whole);
        send("pack", "", "", null);
        send("pack", "", "", null);

        assertThat(Ranks.names(folder)).containsExactly("100%.h5");
        H5py.check(file, whole + "assert not f['data'].is_virtual and f['g/table'].compression == 'gzip'");
    }

    @Test
    void aMissingCompanionIsAnErrorForReadingExtendingAndPacking() throws Exception {
        write(EXTEND, range(0, 9));
        Files.move(parts(), folder.resolve("lost"));

        assertThatThrownBy(() -> send("read:echo", "dataset=data", null, null))
                .hasMessageContaining("100%.h5.parts/rows-");
        assertThatThrownBy(() -> write(EXTEND, range(0, 9))).hasMessageContaining("which is missing");
        assertThatThrownBy(() -> send("pack", "", "", null)).hasMessageContaining("which is missing");
    }

    @Test
    void aCopyUnderAnotherNameGrowsApartAndOutlivesNoCompanionOfItsOriginal() throws Exception {
        write(EXTEND, range(0, 3));
        Path original = file;
        file = Files.copy(original, folder.resolve("copy.h5"));

        write(EXTEND, range(7, 9));
        Path copy = file;
        file = original;
        write(EXTEND, range(3, 5));
        H5py.check(copy, "same(f['data'], [0, 1, 2, 7, 8], 'i8')");
        file = copy;
        write("", range(0, 1));

        H5py.check(original, "same(f['data'], range(5), 'i8')");
        assertThat(Ranks.names(folder)).containsExactly("100%.h5", "100%.h5.parts", "copy.h5");
    }

    @Test
    void aReaderKeepsItsVersionThroughAnExtensionAndAPack() throws Exception {
        write(EXTEND, range(1, 4));
        Process reader = new ProcessBuilder(
                        H5py.PYTHON,
                        "-uc",
                        "import h5py, sys; f = h5py.File(sys.argv[1]); print(); input(); print(f['data'][()])",
                        file.toString())
                .start();
        try (BufferedReader output = reader.inputReader()) {
            output.readLine();
            write(EXTEND, range(4, 6));
            send("pack", "compression=gzip", "", null);
            reader.getOutputStream().write('\n');
            reader.getOutputStream().close();

            assertThat(output.readLine()).isEqualTo("[1 2 3]");
            reader.waitFor();
        }
        send("pack", "", "", null);
        assertThat(Ranks.names(folder)).containsExactly("100%.h5");
        H5py.check(file, "same(f['data'], range(1, 6), 'i8'); assert f['data'].compression == 'gzip'");
    }

    @Test
    void aLargeBatchThatFailsHalfwayLeavesNoneOfItsRows() throws Exception {
        List<Tasks.Slab> slabs =
                List.of(Tasks.Slab.of(90_000, 100, 0), Tasks.Slab.of(0, 100, 0), Tasks.Slab.of(0, 100, 0));
        send("write:Matrix", EXTEND, slabs, null);
        send("write:Matrix", EXTEND, slabs, null);

        Path gate = folder.resolveSibling("gate");
        assertThatThrownBy(() -> send(
                        "write:Matrix",
                        EXTEND + "&timeout=1s",
                        List.of(Tasks.Slab.of(85_000, 100, -1e9).pausingAt(gate), slabs.get(1), slabs.get(1)),
                        null))
                .isInstanceOf(MpiException.class);
        send("write:Matrix", EXTEND, List.of(Tasks.Slab.of(10, 100, 0), slabs.get(1), slabs.get(1)), null);

        H5py.check(file, "a = np.arange(9e6).reshape(-1, 100); same(f['matrix'], np.vstack([a, a, a[:10]]), 'f8')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Extend", "Append", "Fail", "Override"})
    void aKeyIsAppliedOnce(String fileExist) throws Exception {
        assertThat(repeats("fileExist=" + fileExist, range(0, 3), "a")).isFalse();
        assertThat(repeats("fileExist=" + fileExist, range(5, 9), "a")).isTrue();

        H5py.check(file, "same(f['data'], range(3), 'i8')");
    }

    @Test
    void keysStayOneRunWhicheverDatasetsTheyAreFor() throws Exception {
        for (int i = 0; i < 8; i++) {
            repeats(EXTEND + "&dataset=d" + i % 2, range(i, i + 1), i);
        }

        H5py.check(
                file,
                "same(f['d1'], [1, 3, 5, 7], 'i8'); assert len(f['camel_mpi_write_keys'].virtual_sources()) == 1");
    }

    @Test
    void thePartsOfASplitMayNotShareTheirMessagesKey() throws Exception {
        ranks.addRoutes(routes -> routes.from("direct:split")
                .split(routes.body())
                .stopOnException()
                .to("mpi:write?fileExist=Extend&directory=/&file=${header.file}"));

        assertThatThrownBy(() -> ranks.request(
                        "direct:split",
                        List.of(range(0, 1), range(1, 2)),
                        Map.of("file", file, MpiHeaders.WRITE_KEY, "k")))
                .hasStackTraceContaining("has already written");
    }

    @Test
    void anEnumerationACompanionThatIsCutShortAndALostNestedFieldAreRefused() throws Exception {
        H5py.create(file, "f['colour'] = np.array([1, 1], h5py.enum_dtype({'R': 0, 'G': 1}, 'i8'))");
        write(EXTEND, List.of(Map.of("x", 1, "p", Map.of("y", 2))));

        assertThatThrownBy(() -> write(EXTEND + "&dataset=colour", range(7, 8)))
                .hasMessageContaining("is an enumeration");
        assertThatThrownBy(() -> write(EXTEND, List.of(Map.of("x", 2)))).hasMessageContaining("no field for its /p/y");
        Path segment = parts().resolve(Ranks.names(parts()).get(0));
        Files.write(segment, Arrays.copyOf(Files.readAllBytes(segment), 2000));
        assertThatThrownBy(() -> write(EXTEND + "&dataset=other", range(7, 8))).hasMessageContaining("cut short");
    }

    @Test
    void keysOutlastEveryChangeOfForm() throws Exception {
        repeats(EXTEND, range(0, 1), "a");
        repeats("fileExist=Append&dataset=b", range(0, 1), "b");
        repeats(EXTEND, range(1, 2), "c");
        send("pack", "compression=gzip", "", null);
        repeats("fileExist=Append&dataset=d", range(0, 1), "d");
        repeats("fileExist=Append&dataset=e", range(0, 1), "e");

        for (String key : List.of("a", "b", "c", "d", "e")) {
            assertThat(repeats(EXTEND, range(9, 10), key)).isTrue();
        }
        assertThatThrownBy(() -> repeats("fileExist=Fail", range(0, 1), "f"))
                .hasMessageContaining("exists, and fileExist is Fail");
        assertThatThrownBy(() -> repeats(EXTEND, range(0, 1), " ")).hasMessageContaining("is empty");
        H5py.check(file, "same(f['data'], range(2), 'i8')");
    }

    @Test
    void compressedDatasetsOfEveryShapeAreOrdinaryOnes() throws Exception {
        Path model = folder.resolve("model.npz");
        String arrays = """
                arrays = dict(long=np.arange(4500001), wide=np.arange(3 * 2 * 200003.).reshape(3, 2, -1), one=np.int8([7]),
                              scalar=np.float32(2), none=np.zeros((0, 3)), text=np.array([b'ab', b'c']),
                              noise=np.random.default_rng(1).integers(0, 256, 700000, 'u1'))
                """;
        H5py.create(file, arrays + "np.savez('" + model + "', **arrays); f['old'] = [1]");

        write("fileExist=Append&compression=gzip&tensors=" + model, "");

        assertThat(Ranks.names(folder)).containsExactly("100%.h5", "model.npz");
        assertThat(Files.size(file)).isLessThan(2_000_000);
        H5py.check(file, arrays + """
                for name, array in arrays.items():
                    same(f[name], array, array.dtype)
                assert f['long'].compression == 'gzip' and f['long'].shuffle and f['long'].id.get_num_chunks() > 64
                assert f['wide'].chunks == (1, 1, 50001) and f['long'][-1] == 4500000
                f.close()
                with h5py.File(path, 'r+') as f:
                    f['long'][::100000] = -1
                    del f['wide']
                    f['new'] = np.arange(1000)
                    assert f['long'][()].clip(-1, 0).sum() == -46
                """);
        H5py.run("h5repack", file.toString(), folder.resolve("repacked.h5").toString());
    }

    @Test
    void raggedRowsAreCompressedAcrossRanks() throws Exception {
        List<Tasks.Cell> cells = IntStream.range(0, 7)
                .mapToObj(i -> new Tasks.Cell(i, 10_000 + i))
                .toList();

        send(
                "write:Cells",
                "compression=gzip&compressionLevel=9",
                WriteInput.of(cells).withCommon(new Tasks.Population("p", true)),
                null);

        H5py.check(file, """
                same(f['p/offsets'], np.cumsum([0] + [10000 + i for i in range(7)]), 'i8')
                same(f['p/deep/data'], [[i, r, i / 2] for i in range(7) for r in range(10000 + i)], 'f8')
                assert f['p/deep/data'].compression_opts == 9 and f['p/deep/data'].attrs['unit'] == '\\u00b5V'
                """);
    }

    @Test
    void everyKindOfValueReachesATask() throws Exception {
        H5py.create(file, """
                point = np.dtype([('xy', '>f4', (2,)), ('tags', h5py.vlen_dtype('u2'))])
                f.create_dataset('table', (1,), [('points', point, (2,)), ('raw', 'V2'), ('id', 'S4')])
                f['table'][0] = ([([1, 2], np.uint16([65535])), ([3, 4], np.uint16([1, 2]))], b'\\1\\0', b'a\\0\\x81')
                f['scalar'] = 2.5
                f['linked'] = np.array([(1, f['scalar'].ref)], [('n', 'i4'), ('to', h5py.ref_dtype)])
                """);

        assertThat(json("table"))
                .startsWith(
                        "[{\"points\":{\"xy\":[[[1.0,2.0],[3.0,4.0]]],\"tags\":[[[65535],[1,2]]]},\"raw\":[[1,0]],\"id\":[\"a\\u0000\u0081\"]},");
        assertThat(json("scalar")).isEqualTo("[[2.5],[],[]]");
        assertThatThrownBy(() -> json("linked"))
                .hasMessageContaining("the field to of /linked is of type object reference");
    }

    private String json(String dataset) throws Exception {
        return new String(
                new JsonWriter(Object::toString)
                        .of(send("read:echo", "dataset=" + dataset, null, null)
                                .getMessage()
                                .getBody()),
                UTF_8);
    }
}
