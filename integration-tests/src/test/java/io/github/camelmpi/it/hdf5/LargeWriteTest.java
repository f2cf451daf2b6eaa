package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.bench.hdf5.WriteSuite;
import io.github.camelmpi.it.hdf5.Tasks.Slab;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class LargeWriteTest {

    private static final int WIDTH = 385;
    private static final long MEBIBYTE = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void seventeenGigabytesNeedNoMoreMemoryThanATenthOfThem() throws Exception {
        long rows = 17_000_000_000L / 2 / WIDTH / Double.BYTES;
        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 2)) {
            double tenth = writeAndCheck(ranks, rows / 10, true);
            double whole = writeAndCheck(ranks, rows, true);

            System.out.println("peak resident MiB: " + tenth + " then " + whole);
            assertThat(whole).isLessThan(512).isLessThan(tenth + 64);
        }
    }

    @Test
    void oneRankWritesOverTwoGibibytesThatItDidNotCountInBoundedMemory() throws Exception {
        try (Ranks ranks = new Ranks(LauncherKind.MPIRUN, 1)) {
            assertThat(writeAndCheck(ranks, 2200 * MEBIBYTE / WIDTH / Double.BYTES, false))
                    .isLessThan(512);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "echo"})
    void aLazyBodyLargerThanTheHostsHeapIsWritten(String task) throws Exception {
        Path file = folder.resolve("out.h5");
        try (ExportingHost host = new ExportingHost(file, "-Xmx48m")) {
            host.stream(10_000_000, task);

            assertThat(host.outcome()).isEqualTo("done");
        }
        H5py.check(file, "same(f['n'], np.arange(10000000), 'i8')");
    }

    /** Returns the most mebibytes that any rank has had resident so far. */
    private double writeAndCheck(Ranks ranks, long rows, boolean counted) throws Exception {
        Path file = folder.resolve("out.h5");
        List<Slab> slabs = List.of(
                new Slab(rows, WIDTH, 0, counted, ""), new Slab(rows, WIDTH, (double) rows * WIDTH, counted, ""));
        int size = ranks.world().size();
        ranks.write("Matrix", file, "sync=false", slabs.subList(0, size));
        H5py.check(file, """
                matrix, width = f['matrix'], %d
                assert matrix.shape == (%d, width)
                for row in range(0, len(matrix), 2000):
                    values = matrix[row:row + 2000].ravel()
                    assert np.array_equal(values, np.arange(row * width, row * width + values.size, dtype='f8')), row
                """.formatted(WIDTH, rows * size));
        Files.delete(file);
        double peak = 0;
        for (WorldStatus.Rank rank : ranks.world().status().ranks()) {
            peak = Math.max(peak, WriteSuite.peakMebibytes(rank.pid()));
        }
        return peak;
    }
}
