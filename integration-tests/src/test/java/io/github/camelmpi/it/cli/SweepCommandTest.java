package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.sweep.solver.SolverProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepCommandTest {

    /** Notes that it ran, and from trial 4 on waits for the file "go". */
    private static final String GATED = """
            echo $CAMEL_MPI_TRIAL >> started
            until [ $CAMEL_MPI_TRIAL -lt 4 ] || [ -e go ]; do echo $$ > waiting.$CAMEL_MPI_TRIAL; sleep 0.05; done
            echo $1
            """;

    private static final String GATED_SWEEP = "exec \"$CLI\" sweep space.yaml --out out --ranks 2 -- sh gated.sh {n}";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheSpace() throws IOException {
        Files.writeString(folder.resolve("gated.sh"), GATED);
        Files.writeString(
                folder.resolve("space.yaml"), "hyperparameter:\n  n: {domain: uniform, data: [1, 8], type: int}\n");
    }

    @Test
    void aChattyTrainingScriptIsSweptAndBestLeadsToItsCheckpoint() throws Exception {
        Files.writeString(folder.resolve("train.sh"), """
                seq 20000
                [ $1 != 8 ] || { echo out of memory >&2; exit 3; }
                echo "model of $1 layers" > "$2/checkpoint"
                echo "accuracy: 0.$1"
                echo goodbye
                """);

        Invocation sweep = Invocation.shell(
                        folder,
                        "\"$CLI\" sweep space.yaml --out 'my out' --ranks 2 --solver gridsearch --maximize"
                                + " --result-regex 'accuracy: (.*)' -- sh train.sh {n} {trial_dir} {m}")
                .exitsWith(0);

        JsonNode best = new ObjectMapper().readTree(sweep.out());
        Path winner = folder.resolve("my out").resolve(best.get("dir").asText());
        assertThat(best.get("loss").asDouble()).isEqualTo(0.7);
        assertThat(folder.resolve("my out/best.json")).hasContent(sweep.out());
        assertThat(winner.resolve("checkpoint")).hasContent("model of 7 layers");
        assertThat(winner.resolve("stdout.log")).content().hasLineCount(20_002);
        assertThat(folder.resolve("my out/report.html")).content().contains("out of memory");
        assertThat(sweep.err())
                .containsSubsequence("{m} in the command", "`sh train.sh 8 ", "out of memory", "8/8 trials, 1 failed");
    }

    @Test
    void aFirstFailureByNaNShowsTheCommandAsItRan() throws Exception {
        Files.writeString(folder.resolve("diverge.sh"), "echo \"$@\" > arguments; echo NaN");
        Files.writeString(
                folder.resolve("space.yaml"), "hyperparameter: {rate: {domain: loguniform, data: [0.000001, 0.001]}}");

        Invocation sweep = Invocation.shell(
                        folder,
                        "\"$CLI\" sweep space.yaml --out out --launcher embedded --trials 1"
                                + " -- sh diverge.sh --rate={rate} {trial} {trial_dir}")
                .exitsWith(1);

        String arguments = Files.readString(folder.resolve("arguments")).strip();
        assertThat(arguments).matches("--rate=\\d\\S+ 0 /.*/out/trials/0");
        assertThat(sweep.err()).contains("failed: `sh diverge.sh " + arguments + "`: the loss is NaN");
    }

    @Test
    void afterAKillTheSameCommandRedoesOnlyWhatWasInterrupted() throws Exception {
        try (Invocation first = stuckSweep(GATED_SWEEP)) {
            assertThat(Invocation.shell(folder, GATED_SWEEP).exitsWith(2).err())
                    .contains("in use by process " + first.handle().pid());
            List<ProcessHandle> job = first.handle().descendants().toList();
            first.handle().destroyForcibly();
            first.exitsWith(137);
            Invocation.assertAllEnd(job);
        }
        assertResumes();
    }

    @Test
    void aSignalThatReachesTheProgramsFirstLeavesNoFailure() throws Exception {
        try (Invocation first = stuckSweep(GATED_SWEEP)) {
            for (String trial : List.of("waiting.4", "waiting.5")) {
                String pid;
                do {
                    pid = Invocation.read(folder.resolve(trial)).strip();
                } while (pid.isEmpty());
                ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroy();
            }
            first.handle().destroy();
            first.exitsWith(143);
        }
        assertThat(folder.resolve("out/trials.csv")).content().hasLineCount(5);
        assertResumes();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpirun", "embedded"})
    void aScriptThatCatchesTheJobsSigtermAndExitsZeroLeavesNoPartialLoss(String launcher) throws Exception {
        Files.writeString(folder.resolve("gated.sh"), "trap 'echo -1; exit 0' TERM\n" + GATED);
        try (Invocation first = stuckSweep(GATED_SWEEP.replace("--ranks", "--launcher " + launcher + " --ranks"))) {
            first.handle().descendants().toList().forEach(ProcessHandle::destroy);
            first.handle().destroy();
            first.exitsWith(143);
        }
        assertResumes();
    }

    private Invocation stuckSweep(String command) throws IOException {
        Invocation sweep = Invocation.shell(folder, command);
        sweep.awaitUntil(() -> Files.exists(folder.resolve("waiting.4")) && Files.exists(folder.resolve("waiting.5")));
        return sweep;
    }

    private void assertResumes() throws Exception {
        Files.createFile(folder.resolve("go"));

        Invocation again = Invocation.shell(folder, GATED_SWEEP).exitsWith(0);

        assertThat(again.err()).contains("4 trials finished, 2 interrupted", "8/8 trials, 0 failed, best 1 ");
        assertThat(Files.readAllLines(folder.resolve("started")))
                .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "4", "5", "5", "6", "7");
    }

    @Test
    void aPersistentProgramIsSweptWithAWarningThatItsArgumentsAreNotFilledIn() throws Exception {
        Files.writeString(folder.resolve("serve.sh"), "while read -r line; do echo \"$line\" | tr -cd '0-9\\n'; done");

        Invocation sweep = Invocation.shell(
                        folder,
                        "\"$CLI\" sweep space.yaml --out out --launcher embedded --persistent -- sh serve.sh {n}")
                .exitsWith(0);

        assertThat(sweep.err())
                .contains("{n} in the command stays as it is: a persistent", "8/8 trials, 0 failed, best 1 ");
    }

    @Test
    void theSolverInTheManualCompilesAndRuns() throws Exception {
        String page = Files.readString(Path.of(System.getProperty("camelmpi.checkout"), "docs/solvers.md"));
        int from = page.indexOf("```java") + "```java".length();
        Path source =
                Files.writeString(folder.resolve("HillClimb.java"), page.substring(from, page.indexOf("```", from)));
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(SolverProvider.class.getName()), "HillClimb");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "--release", "17", source.toString()))
                .isZero();

        Invocation sweep = Invocation.shell(
                        folder,
                        "\"$CLI\" sweep space.yaml --out out --launcher embedded --classpath . --solver hillclimb -- echo {n}")
                .exitsWith(0);

        assertThat(sweep.err()).contains("8/8 trials, 0 failed, best 1 ");
    }

    @Test
    void noSuccessIsStatusOneAndAChangedSpaceStatusTwo() throws Exception {
        String sweep = "\"$CLI\" sweep space.yaml --out out --launcher embedded --trials 2 -- false";

        Invocation failed = Invocation.shell(folder, sweep).exitsWith(1);
        Invocation refused = Invocation.shell(folder, "sed -i s/int/float/ space.yaml; " + sweep)
                .exitsWith(2);

        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("no trial of 2 succeeded");
        assertThat(refused.err()).contains("parameter n was uniform int [1, 8], and is now uniform float [1, 8]");
    }
}
