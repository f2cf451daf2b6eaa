package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.it.hdf5.Tasks.Cell;
import io.github.camelmpi.it.hdf5.Tasks.Population;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What writing and reading promise on every launcher. The world has five ranks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Hdf5Contract {

    private static final List<Cell> CELLS =
            IntStream.range(0, 23).mapToObj(i -> new Cell(100 - i, i * 7 % 11)).toList();

    private static final String CELLS_ARE_RIGHT = """
            def check_cells(name, n):
                ids, rows = [100 - i for i in range(n)], [i * 7 % 11 for i in range(n)]
                same(f[name + '/ids'], ids, 'u8')
                same(f[name + '/offsets'], np.cumsum([0] + rows), 'i8')
                data = f[name + '/deep/data']
                same(data, np.reshape([[i, r, i / 2] for i, k in zip(ids, rows) for r in range(k)], (-1, 3)), 'f8')
                assert data.chunks is None and data.attrs['unit'] == '\\u00b5V' and f[name].attrs['rows'] == sum(rows)
            """;

    Ranks ranks;

    abstract LauncherKind launcher();

    void configure(WorldConfiguration world) {
        world.setCommunicators(Map.of("one", "3", "two", "1,4", "three", "0,2,3"));
    }

    @BeforeAll
    void launch() {
        ranks = new Ranks(launcher(), 5, this::configure);
    }

    @AfterAll
    void stop() {
        if (ranks != null) {
            ranks.close();
        }
    }

    private static WriteInput cells(Object cells, String population, boolean counted) {
        return WriteInput.of(cells).withCommon(new Population(population, counted));
    }

    @Test
    void raggedRowsAndTheirIndexAreInInputOrder(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("new/cells.h5");

        WriteResult result = ranks.write("Cells", file, "hints.cb_nodes=1", cells(CELLS, "p", true));

        H5py.check(file, CELLS_ARE_RIGHT + """
                check_cells('p', 23)
                assert list(f) == ['p', 'site']
                same(f['site/position'], [1, 2, 3.5], 'f8')
                layer = f['site/layer']
                assert layer.shape == () and layer.asstr()[()] == 'L5'
                assert tuple(h5py.check_string_dtype(layer.dtype)) == ('utf-8', None)
                """);
        assertThat(H5py.run("h5dump", file.toString())).contains("DATASET \"offsets\"");
        assertThat(result.path()).isEqualTo(file.toRealPath());
        assertThat(result.bytes()).isEqualTo(Files.size(file));
        assertThat(result.datasets())
                .containsEntry(
                        "/p/deep/data",
                        new WriteResult.Dataset(Hdf5Type.FLOAT64, List.of(110L, 3L), List.of(26L, 25L, 24L, 22L, 13L)));
        assertThat(result.timings().keySet()).containsExactly("input", "declare", "layout", "write", "sync", "publish");
        assertThat(result.summaries()).hasSize(5).first().isEqualTo(Map.of("cells", 5L));
        assertThat(Ranks.names(file.getParent())).containsExactly("cells.h5");
    }

    @ParameterizedTest
    @CsvSource({"23,true", "23,false", "2,true", "0,false"})
    void theBytesAreTheSameForAnyRanksModeBlockAndKindOfBody(int count, boolean counted, @TempDir Path folder)
            throws Exception {
        List<Cell> cells = CELLS.subList(0, count);
        Path first = folder.resolve("first.h5");
        Path other = folder.resolve("other.h5");
        ranks.write("Cells", first, "communicator=one", cells(cells, "p", counted));
        H5py.check(first, CELLS_ARE_RIGHT + "check_cells('p', " + count + ")");

        for (String options : List.of(
                "communicator=two",
                "communicator=three&blockSize=100",
                "blockSize=64",
                "collective=false&blockSize=64")) {
            ranks.write("Cells", other, options + "&sync=false", cells(cells.stream(), "p", counted));
            assertThat(other).as(options).hasSameBinaryContentAs(first);
        }
    }

    @Test
    void everyTypeAndKindOfMetadataReadsBack(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("types.h5");

        ranks.write("EveryType", file, "communicator=two", null);

        H5py.check(file, """
                assert len(f['n']) == 10
                for name in f['n']:
                    same(f['n'][name], [[[r, 1], [2, 127]] for r in range(2)], name)
                same(f['flags'], [False, True], bool)
                assert list(f['gr\\u00f6\\u00dfe/names'].asstr()) == ['\\u00e9\\U0001f9e0', '\\u00e9']
                same(f['times'], [5, 1000000005], 'i8')
                assert dict(f['times'].attrs) == {'units': 'nanoseconds since 1970-01-01T00:00:00Z', 'last0': 0, 'last1': 1}
                same(f['none'], np.zeros((0, 4)), 'i4')
                same(f['narrow'], np.zeros((2, 0)), 'i4')
                same(f['meta/column'], 7, 'i8')
                same(f['meta/empty'], [], 'i4')
                assert list(f['meta/labels'].asstr()) == ['a', '', '\\u03c3']
                assert f['meta/emoji'].asstr()[()] == '\\U0001f9e0'
                assert f.attrs['done'] is np.True_ and f['meta'].attrs['scale'] == np.float32(0.5)
                assert list(f['meta'].attrs['axes']) == ['x', 'y']
                """);
    }

    @Test
    void tensorsAreWholeOnOneRankOrShardedOverSome(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("model.h5");

        ranks.write("Model", file, "", null);

        H5py.check(file, """
                assert len(f['layers']) == 60
                for i in range(60):
                    same(f['layers'][str(i)], np.repeat([i, i + 0.5], 10000).reshape(200, 100), 'f4')
                same(f['step'], 40, 'i8')
                same(f['embedding'], [[40 + r] * 2 for r in range(1, 5) for _ in range(r)], 'f4')
                """);
    }

    @Test
    void emptyCountedAndUncountedRanksShareOneDataset(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("matrix.h5");
        Slab none = Slab.of(0, 7, 0);
        List<Slab> slabs = List.of(none, Slab.of(30_000, 7, 0), none, new Slab(100, 7, 210_000, false, ""), none);

        ranks.write("Matrix", file, "blockSize=100000", slabs);

        H5py.check(file, "same(f['matrix'], np.arange(30100 * 7).reshape(-1, 7), 'f8')");
    }

    @Test
    void aPlainTasksResultsBecomeRowsWithADatasetPerField(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("powers.h5");

        ranks.write("ToPowers", file, "dataset=out&types.powers=float32", new int[] {1, 2, 3});

        H5py.check(file, """
                same(f['out/n'], [1, 2, 3], 'i4')
                same(f['out/powers'], [[1, 1], [4, 8], [9, 27]], 'f4')
                assert list(f['out/name'].asstr()) == ['n1', 'n2', 'n3']
                """);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "name      | rank 0 declares /a, rank 1 declares /b",
                "type      | /a: rank 0 declares float64 (n, 2), rank 1 declares float32 (n, 2)",
                "width     | /a: rank 0 declares float64 (n, 2), rank 1 declares float64 (n, 3)",
                "attribute | attribute unit of / has two values: rank 0 gives mV, rank 1 gives V",
                "fewer     | declared 100 rows of /a but wrote 99",
                "more      | declared 100 rows of /a but wrote at least 101",
                "index     | the items of /ids own 99 rows, but the task wrote 100 rows of /a",
                "swallow   | /a, row 150: \"text\" does not fit float64",
                "declare   | no layout today",
                "throw     | no rows today"
            })
    void aMistakeOnOneRankIsNamedAndTheOlderFileSurvives(String fault, String message, @TempDir Path folder)
            throws Exception {
        Path file = Files.writeString(folder.resolve("out.h5"), "older");

        for (String mode : List.of("collective=true", "collective=false")) {
            assertThatThrownBy(() -> ranks.write(
                            "Faulty",
                            file,
                            mode + "&blockSize=64",
                            WriteInput.empty().withCommon(fault)))
                    .isInstanceOf(TaskFailedException.class)
                    .hasMessageContainingAll("task Faulty", message);
        }

        assertThat(file).hasContent("older");
        assertThat(Ranks.names(folder)).containsExactly("out.h5");
    }

    @Test
    void aFileLargerThanTheDiskIsRefusedBeforeAnyRowIsWritten(@TempDir Path folder) throws Exception {
        List<Slab> petabytes = Collections.nCopies(5, Slab.of(1L << 40, 1000, 0));

        assertThatThrownBy(() -> ranks.write("Matrix", folder.resolve("out.h5"), "", petabytes))
                .hasMessageContaining("not enough space for " + folder.toRealPath());

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aWriteThatTimesOutLeavesNothing(@TempDir Path folder, @TempDir Path gates) throws Exception {
        List<Slab> stuck = Collections.nCopies(5, Slab.of(100, 2, 0).pausingAt(gates.resolve("never")));

        assertThatThrownBy(() -> ranks.write("Matrix", folder.resolve("out.h5"), "timeout=500ms", stuck))
                .isInstanceOf(TaskTimeoutException.class);

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void twoWritesToOnePathDoNotMixAndTheLastToEndStays(@TempDir Path folder, @TempDir Path gates) throws Exception {
        Path file = folder.resolve("out.h5");
        Path gate = gates.resolve("gate");
        List<List<Long>> heard = new CopyOnWriteArrayList<>();
        WriteInput slow = WriteInput.of(List.of(Slab.of(1000, 2, 0).pausingAt(gate), Slab.of(1000, 2, 2000)))
                .withProgress((done, total) -> heard.add(List.of(done, total)));
        CompletableFuture<WriteResult> first =
                ranks.startWrite("Matrix", file, "communicator=two&collective=false&blockSize=64", slow);
        Ranks.await("the progress of both ranks is heard", () -> heard.contains(List.of(1500L, 2000L)));
        assertThat(file).doesNotExist();

        ranks.write("Matrix", file, "communicator=one", List.of(Slab.of(5, 2, -10)));
        H5py.check(file, "same(f['matrix'], np.arange(-10, 0).reshape(-1, 2), 'f8')");
        Files.createFile(gate);
        first.get();

        H5py.check(file, "same(f['matrix'], np.arange(4000).reshape(-1, 2), 'f8')");
        assertThat(Ranks.names(folder)).containsExactly("out.h5");
    }

    @Test
    void appendKeepsWhatTheFileHoldsAndRefusesToChangeIt(@TempDir Path folder) throws Exception {
        Path file = H5py.create(folder.resolve("out.h5"), """
                f.create_dataset('theirs', data=np.arange(1000), compression='gzip').attrs['by'] = 'h5py'
                f['site/position'] = np.array([1, 2, 3.5], 'f4')
                """);
        Path other = H5py.create(folder.resolve("other.h5"), "f['site/layer'] = 'L4'");

        CompletableFuture<?> second = ranks.startWrite(
                "Cells", file, "fileExist=Append&communicator=two", cells(CELLS.subList(0, 4), "b", false));
        ranks.write("Cells", file, "fileExist=Append&communicator=three", cells(CELLS, "a", true));
        second.get();

        assertThatThrownBy(() -> ranks.write("Cells", file, "fileExist=Append", cells(CELLS, "a", true)))
                .hasMessageContaining("it already holds /a/deep/data");
        assertThatThrownBy(() -> ranks.write("Cells", other, "fileExist=Append", cells(CELLS, "a", true)))
                .hasMessageContaining("its /site/layer is L4, not L5");
        H5py.check(file, CELLS_ARE_RIGHT + """
                check_cells('a', 23)
                check_cells('b', 4)
                same(f['theirs'], np.arange(1000), 'i8')
                assert f['theirs'].attrs['by'] == 'h5py' and f['site/layer'].asstr()[()] == 'L5'
                """);
    }

    @Test
    void eachRankReadsItsRowsOfACompressedFile(@TempDir Path folder) throws Exception {
        Path file = H5py.create(folder.resolve("in.h5"), """
                f.create_dataset('g/m', data=np.arange(36, dtype='>i2').reshape(12, 3), chunks=(5, 2),
                                 compression='gzip', shuffle=True, fletcher32=True)
                f['few'] = ['a', 'b']
                """);
        String source = "?file=" + file + "&dataset=";

        assertThat(ranks.request("mpi:read:ScaledBlock" + source + "g/m", 2.0, Map.of()))
                .isEqualTo(List.of(
                        List.of(0L, 3L, 12L, 72.0),
                        List.of(3L, 3L, 12L, 234.0),
                        List.of(6L, 2L, 12L, 246.0),
                        List.of(8L, 2L, 12L, 318.0),
                        List.of(10L, 2L, 12L, 390.0)));
        assertThat(ranks.request("mpi:read:Sum" + source + "g/m&reduce=sum", null, Map.of()))
                .isEqualTo(630.0);
        assertThat(ranks.request("mpi:read:echo" + source + "few", null, Map.of()))
                .isEqualTo(List.of(List.of("a"), List.of("b"), List.of(), List.of(), List.of()));
        assertThat(ranks.request("mpi:read:echo" + source + "g/m&communicator=two", null, Map.of()))
                .extracting(blocks -> ((List<?>) ((List<?>) blocks).get(1)).get(1))
                .isEqualTo(new short[] {21, 22, 23});
        assertThatThrownBy(() -> ranks.request("mpi:read:Sum" + source + "g/x", null, Map.of()))
                .hasMessageContainingAll("task Sum", "there is no dataset /g/x; the group /g holds m");
    }
}
