package io.github.camelmpi.it.hdf5;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.it.faults.Footprint;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The seed is the system property {@code camelmpi.seed}. */
@Tag("full")
class ExportSoakTest {

    private enum Victim {
        RANK,
        LAUNCHER,
        HOST
    }

    private static final int KILLS = 30;
    /** One host lives through these, so that a leak in it adds up. The rest kill the host. */
    private static final int KILLS_UNDER_ONE_HOST = 20;

    private static final long ROWS = 100_000;

    private final Random random = new Random(Long.getLong("camelmpi.seed", 1));

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void afterEveryKillThePathHoldsTheOldFileOrTheWholeNewOne(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("out.h5");
        ExportingHost host = new ExportingHost(file);
        List<String> interrupted = new ArrayList<>();
        Footprint early = null;
        try {
            for (int kill = 0; kill < KILLS; kill++) {
                // A whole export first: it is the old file, it clears up after a killed host, and it gives the pace.
                List<ProcessHandle> ranks = host.ranks();
                long old = 1000L * kill + random.nextInt(2);
                long start = System.nanoTime();
                host.export(ROWS, old);
                assertThat(host.outcome()).isEqualTo("done");
                long nanos = System.nanoTime() - start;
                assertThat(Ranks.names(folder)).containsExactly("out.h5");
                if (kill == 0) {
                    early = Footprint.of(host.handle());
                } else if (kill == KILLS_UNDER_ONE_HOST) {
                    Footprint.of(host.handle()).assertFlatSince(early);
                }

                Victim victim = kill < KILLS_UNDER_ONE_HOST ? Victim.values()[kill % 2] : Victim.HOST;
                ProcessHandle doomed = switch (victim) {
                    case RANK -> ranks.get(random.nextInt(ranks.size()));
                    case LAUNCHER -> ranks.get(0).parent().orElseThrow();
                    case HOST -> host.handle();
                };
                host.export(ROWS, old + 500);
                TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * (double) nanos));
                doomed.destroyForcibly();
                String outcome = host.outcome();
                for (ProcessHandle rank : ranks) {
                    Ranks.await("rank " + rank.pid() + " has ended", () -> hasEnded(rank));
                }

                String expected = outcome == null ? "(0, 500)" : outcome.equals("done") ? "(500,)" : "(0,)";
                H5py.check(file, """
                        matrix = f['matrix']
                        assert matrix[0, 0] - %d in %s, matrix[0, 0]
                        same(matrix, matrix[0, 0] + np.arange(%d).reshape(-1, %d), 'f8')
                        """.formatted(old, expected, 2 * ROWS * ExportingHost.WIDTH, ExportingHost.WIDTH));
                if (!"done".equals(outcome)) {
                    interrupted.add(victim + ": " + outcome);
                }
                if (victim == Victim.HOST) {
                    host.close();
                    host = new ExportingHost(file);
                } else {
                    assertThat(Ranks.names(folder)).containsExactly("out.h5");
                }
            }
            host.export(1, 0);
            assertThat(host.outcome()).isEqualTo("done");
            assertThat(Ranks.names(folder)).containsExactly("out.h5");
            assertThat(Footprint.countSharedFiles()).isLessThanOrEqualTo(early.sharedFiles() + Footprint.SLACK);
        } finally {
            host.close();
        }
        System.out.println(interrupted.size() + " of " + KILLS + " kills cut a write short: " + interrupted);
        assertThat(interrupted).as("the kills that cut a write short").isNotEmpty();
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aReaderSeesOnlyWholeBatchesWhileTheirWriterIsKilled(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("out.h5");
        String watch = """
   import h5py, numpy as np, select, sys
   reads = 0
   while not select.select([0], [], [], 0.05)[0]:
       with h5py.File(sys.argv[1]) as f:
           expected = np.arange(len(f['camel_mpi_write_keys'])).repeat(%d)
           assert np.array_equal(f['a'], expected) and np.array_equal(f['b'], expected)
           reads += 1
   assert reads > 10
   """.formatted(ExportingHost.BATCH_ROWS);
        Process reader = null;
        int batch = 0;
        for (int kill = 0; kill <= KILLS; kill++) {
            // A host that is killed as it makes a draft's folder has not yet named itself there, so only age tells.
            for (File draft : folder.toFile().listFiles((parent, name) -> name.startsWith(".camel-mpi-write-"))) {
                assertThat(draft.setLastModified(0)).isTrue();
            }
            try (ExportingHost host = new ExportingHost(file)) {
                long nanos = 0;
                // The first is the one that was cut short, or else a repeat of it.
                for (int whole = 0; whole < 3; whole++) {
                    long start = System.nanoTime();
                    host.extend(batch++);
                    assertThat(host.outcome()).isEqualTo("done");
                    nanos = System.nanoTime() - start;
                }
                reader = reader != null
                        ? reader
                        : new ProcessBuilder(H5py.PYTHON, "-c", watch, file.toString())
                                .redirectErrorStream(true)
                                .start();
                if (kill < KILLS) {
                    ProcessHandle doomed = kill % 3 == 0 ? host.ranks().get(random.nextInt(2)) : host.handle();
                    host.extend(batch);
                    TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * (double) nanos));
                    doomed.destroyForcibly();
                    assertThat(host.outcome()).isIn("done", null);
                }
            }
        }
        reader.getOutputStream().close();
        assertThat(new String(reader.getInputStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(reader.waitFor()).isZero();
        H5py.check(file, "same(f['a'], np.arange(%d).repeat(%d), 'i8')".formatted(batch, ExportingHost.BATCH_ROWS));
        assertThat(Ranks.names(folder)).containsExactly("out.h5", "out.h5.parts");
    }

    /** An orphan counts as alive until it is reaped, but has no executable by then. */
    private static boolean hasEnded(ProcessHandle process) {
        return !process.isAlive() || !Files.exists(Path.of("/proc", Long.toString(process.pid()), "exe"));
    }
}
