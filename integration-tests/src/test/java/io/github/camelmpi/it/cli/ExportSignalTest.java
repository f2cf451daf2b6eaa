package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals that come while the ranks are writing a file. */
class ExportSignalTest {

    /** The rest of the line leads a process group with default signal handling, as under an interactive shell. */
    private static final String IN_FOREGROUND = "exec setsid env --default-signal ";

    /** Writes half of its rows, says so with a file, and never writes the rest. */
    public static final class Halfway implements WriteTask<Object> {
        private static final int ROWS = 1 << 20;

        @Override
        public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
            RowSink values = layout.dataset("values", Hdf5Type.FLOAT64, 2 * ROWS);
            return () -> {
                values.put(new double[ROWS]);
                Files.createFile(Path.of("halfway" + context.rank()));
                new CountDownLatch(1).await();
                return null;
            };
        }
    }

    @TempDir
    Path folder;

    /** The status under attached is mpirun's own. It kills a second later than by default, for busy machines. */
    @ParameterizedTest
    @CsvSource({
        "'', mpirun, 130",
        "mpirun --allow-run-as-root --oversubscribe -n 2 --mca odls_base_sigkill_timeout 2, attached, 1"
    })
    @Tag("debian")
    void ctrlCOfAJavaTasksWriteLeavesTheOlderFileAndNothingElse(String prefix, String launcher, int status)
            throws Exception {
        Path older =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("values.h5"), "older");
        Files.writeString(folder.resolve("routes.yaml"), """
                - route:
                    from:
                      uri: timer:once?repeatCount=1&delay=0
                      steps:
                        - to: {uri: "mpi:write:halfway?file=out/values.h5&blockSize=65536&collective=false"}
                """);
        String classes = Invocation.CHECKOUT
                .resolve("integration-tests/target/test-classes")
                .toString();
        String command = "%s \"$CLI\" run routes.yaml --launcher %s --ranks 2 --classpath '%s' -p 'tasks[halfway]=%s'"
                .formatted(prefix, launcher, classes, Halfway.class.getName());

        try (Invocation run = Invocation.shell(folder, IN_FOREGROUND + command)) {
            run.awaitUntil(() -> Files.exists(folder.resolve("halfway0")) && Files.exists(folder.resolve("halfway1")));
            assertThat(draftIn(older.getParent())).isPresent();
            List<ProcessHandle> job = run.handle().descendants().toList();
            Invocation.shell(folder, "kill -s INT -- -" + run.handle().pid()).exitsWith(0);

            assertThat(run.exitsUnaskedWith(status).err()).doesNotContain("\tat ", "abandoning");
            Invocation.assertAllEnd(job);
        }
        assertThat(older).hasContent("older");
        assertThat(older.getParent().toFile().list()).containsExactly("values.h5");
    }

    @Test
    void ctrlCOfTheWeightsCommandLeavesTheOlderFileAndNothingElse() throws Exception {
        Path older =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("w.h5"), "older");
        writeInputs(500);
        String command =
                "\"$CLI\" weights --electrodes electrodes.csv --segments segments.csv --out out/w.h5 --ranks 2";

        try (Invocation run = Invocation.shell(folder, IN_FOREGROUND + command)) {
            run.awaitUntil(() -> draftIn(older.getParent()).isPresent());
            List<ProcessHandle> job = run.handle().descendants().toList();
            long rank = job.stream()
                    .filter(ExportSignalTest::isJava)
                    .findFirst()
                    .orElseThrow()
                    .pid();
            // The export cannot finish while a rank is stopped.
            Invocation.shell(
                            folder,
                            "kill -s STOP " + rank + "; kill -s INT -- -"
                                    + run.handle().pid())
                    .exitsWith(0);
            run.awaitUntil(() -> draftIn(older.getParent()).isEmpty());
            Invocation.shell(folder, "kill -s CONT " + rank + " || true").exitsWith(0);

            assertThat(run.exitsUnaskedWith(130).err()).doesNotContain("\tat ", "power cut");
            Invocation.assertAllEnd(job);
        }
        assertThat(older).hasContent("older");
        assertThat(older.getParent().toFile().list()).containsExactly("w.h5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("full")
    void sigtermInAPipelinesLargeExportLeavesTheLastRunAndNoPartOfTheNew(boolean wholeJob) throws Exception {
        Files.writeString(folder.resolve("pipeline.yaml"), """
                - templatedRoute:
                    routeTemplateRef: mpi-export
                    parameters:
                      - {name: runs, value: runs}
                      - {name: electrodes, value: electrodes.csv}
                      - {name: segments, value: segments.csv}
                """);
        String command = "exec \"$CLI\" run pipeline.yaml --once --ranks 2";
        writeInputs(2);
        Invocation.shell(folder, command).exitsWith(0);
        Path last = folder.resolve("runs/latest").toRealPath();
        byte[] weights = Files.readAllBytes(last.resolve("weights.h5"));
        writeInputs(500);

        try (Invocation run = Invocation.shell(folder, command)) {
            run.awaitUntil(() -> draftIn(folder.resolve("runs"))
                    .filter(draft -> draft.length() > 1 << 20)
                    .isPresent());
            List<ProcessHandle> job = run.handle().descendants().toList();
            // However fast the machine, the export cannot finish in the time that it is given.
            ProcessHandle rank =
                    job.stream().filter(ExportSignalTest::isJava).findFirst().orElseThrow();
            Invocation.shell(folder, "kill -s STOP " + rank.pid()).exitsWith(0);
            if (wholeJob) {
                job.forEach(ProcessHandle::destroy);
            }
            run.handle().destroy();

            run.exitsWith(143);
            Invocation.assertAllEnd(job);
        }
        File[] cut = folder.resolve("runs").toFile().listFiles((runs, name) -> name.startsWith("0002-"));
        assertThat(cut[0].list()).containsExactlyInAnyOrder("manifest.json", "status.json");
        assertThat(cut[0].toPath().resolve("manifest.json")).content().contains("\"interrupted\"");
        assertThat(folder.resolve("runs/latest/weights.h5")).hasBinaryContent(weights);
    }

    /** The weights take 8 bytes times the cube of the size. */
    private void writeInputs(int size) throws IOException {
        Files.write(
                folder.resolve("electrodes.csv"),
                Stream.concat(
                                Stream.of("name,x,y,z"),
                                IntStream.range(0, size).mapToObj(i -> "e" + i + "," + i + ",3,7"))
                        .toList());
        Files.write(
                folder.resolve("segments.csv"),
                Stream.concat(
                                Stream.of("id,section,x,y,z"),
                                IntStream.range(0, size * size)
                                        .mapToObj(i -> i / size + ",0," + i / size + "," + i % size + ",0"))
                        .toList());
    }

    private static boolean isJava(ProcessHandle process) {
        return process.info().command().orElse("").endsWith("/java");
    }

    /** The draft of a write anywhere below a folder. Unlike Files.walk, this minds no file that vanishes. */
    private static Optional<File> draftIn(Path place) {
        File[] entries = place.toFile().listFiles();
        return entries == null
                ? Optional.of(place.toFile()).filter(file -> file.getName().equals("draft"))
                : Stream.of(entries)
                        .flatMap(entry -> draftIn(entry.toPath()).stream())
                        .findAny();
    }
}
