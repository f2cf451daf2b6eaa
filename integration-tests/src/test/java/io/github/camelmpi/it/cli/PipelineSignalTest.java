package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.flavour.Flavour;
import io.github.camelmpi.installation.InstallationOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineSignalTest {

    private static final String RUN =
            "exec \"$CLI\" run pipeline.yaml --once --ranks 2 -p 'programs[score]=sh score.sh {x}'";

    @Test
    void sigtermToTheWholeJobEndsARunCleanlyAndTheNextStartResumesIt(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 9]}}");
        Files.writeString(folder.resolve("segments.csv"), "id,section,x,y,z\n1,0,0,0,0\n");
        Files.writeString(folder.resolve("score.sh"), """
                echo $CAMEL_MPI_TRIAL >> started
                until [ $CAMEL_MPI_TRIAL -lt 2 ] || [ -e go ]; do sleep 0.05; done
                printf 'name,x,y,z\\ntip,%s,5,0\\n' $1 > "$CAMEL_MPI_TRIAL_DIR/electrodes.csv"
                echo $1
                """);
        Files.writeString(folder.resolve("pipeline.yaml"), """
                - templatedRoute:
                    routeTemplateRef: mpi-sweep-export
                    parameters:
                      - {name: runs, value: runs}
                      - {name: task, value: score}
                      - {name: config, value: space.yaml}
                      - {name: sweepOptions, value: trials=5}
                      - {name: segments, value: segments.csv}
                """);
        Path started = folder.resolve("started");

        try (Invocation first = Invocation.shell(folder, RUN)) {
            first.awaitUntil(() -> Invocation.read(started).lines().count() == 4);
            assertThat(status(folder)).contains("pipeline runs, run 0001-", ": running");
            List<ProcessHandle> job = first.handle().descendants().toList();
            job.forEach(ProcessHandle::destroy);
            first.handle().destroy();
            first.exitsWith(143);
            Invocation.assertAllEnd(job);
        }
        Path run = folder.resolve("runs")
                .toFile()
                .listFiles(file -> file.isDirectory())[0]
                .toPath();
        String mpi = Flavour.find(InstallationOptions.defaults()).title();
        assertThat(run.resolve("manifest.json")).content().contains("\"interrupted\"", "\"mpi\" : \"" + mpi + "\"");
        assertThat(folder.resolve("runs/latest")).doesNotExist();
        assertThat(status(folder)).contains(": interrupted", "2 done, 0 failed, 0 running, 3 queued");

        Files.createFile(folder.resolve("go"));
        Invocation.shell(folder, RUN).exitsWith(0);

        assertThat(folder.resolve("runs/latest").toRealPath()).isEqualTo(run.toRealPath());
        assertThat(run.resolve("weights.h5")).isNotEmptyFile();
        assertThat(run.resolve("trials.csv")).content().hasLineCount(6).doesNotContain("failed");
        assertThat(Files.readAllLines(started)).containsOnlyOnce("0", "1", "4");
        // The export counts as one more.
        assertThat(status(folder)).contains(": succeeded", "6 done, 0 failed, 0 running, 0 queued");
    }

    private static String status(Path folder) throws Exception {
        return Invocation.shell(folder, "$CLI status runs").exitsWith(0).out();
    }
}
