package io.github.camelmpi.it.weights;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.bench.weights.MeasuredRun;
import io.github.camelmpi.bench.weights.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class WeightsScaleTest {

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aMatrixOfSeventeenGigabytesNeedsLittleMoreMemoryThanATenthOfIt() throws Exception {
        MeasuredRun tenth = export(555);
        Files.delete(folder.resolve("w.h5"));
        MeasuredRun whole = export(5550);
        System.out.println(tenth + "\n" + whole);

        assertThat(Files.size(folder.resolve("w.h5"))).isGreaterThan(17_000_000_000L);
        assertThat(whole.rankMib()).isPositive().isLessThan(512).isLessThan(tenth.rankMib() + 64);
        assertThat(whole.hostMib()).isPositive().isLessThan(tenth.hostMib() + 64);
        Programs.python(folder, """
                file = h5py.File('w.h5')
                _, starts, ends, _ = read_circuit('segments.csv')
                rows = np.r_[0:len(starts):997, len(starts) - 1]
                actual = np.array([file[MATRIX][row] for row in rows])
                assert file[MATRIX].shape == (5_550_000, 385) and (actual[:, -1] == 1).all()
                expected = line_source(starts[rows], ends[rows], file['electrodes/383/position'][()], 0.277)
                np.testing.assert_allclose(actual[:, 383], expected.astype(float), rtol=1e-9)
                """);
    }

    @Test
    void twoHundredThousandCellsOfACircuitTakeUnder512MibARank() throws Exception {
        Programs.python(folder, """
   import circuit
   circuit.ASC += ''.join(f'((Dendrite) (5 0 0 1) (9 {i} 3 1) (130 {i} 0 1))' for i in range(40))
   circuit.write_sonata(200_000, 20_000)
   """);

        MeasuredRun run = MeasuredRun.of(Programs.camelMpi(
                "weights",
                "--ranks=2",
                "--circuit=" + folder + "/circuit_config.json",
                "--electrodes=" + folder + "/e.csv",
                "--out=" + folder + "/w.h5"));
        System.out.println(run);

        assertThat(run.rankMib()).isPositive().isLessThan(512);
        // Of the added dendrites, only the last reaches 160 µm.
        Programs.python(folder, "assert h5py.File('w.h5')['exc/offsets'][-1] == 200_000 * (21 + 39 * 7 + 9)");
    }

    private MeasuredRun export(int cells) throws Exception {
        Workload workload = Workload.write(folder, cells);
        return MeasuredRun.of(Programs.camelMpi(
                "weights",
                "--ranks=2",
                "--segments=" + workload.segments(),
                "--electrodes=" + workload.electrodes(),
                "--out=" + folder.resolve("w.h5")));
    }
}
