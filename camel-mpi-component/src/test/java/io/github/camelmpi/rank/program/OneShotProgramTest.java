package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.StoppedBySignalException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.payload.Headers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneShotProgramTest extends ProgramFixture {

    private Object shell(String script) throws Exception {
        return run(program(false, "sh", "-c", script), null);
    }

    @Test
    void aValueComesBackFromAProgramThatRepeatsItsInput() throws Exception {
        Object value = Map.of("a", Arrays.asList(1, 1L << 40, 0.1, null, true, "é\n😀", Double.NaN));
        assertThat(run(program(false, "cat"), value)).isEqualTo(value);
        assertThat(run(program(false, "cat"), new double[] {1, 2})).isEqualTo(List.of(1.0, 2.0));
    }

    @Test
    void textIsAStringUnlessItHoldsAnObjectOrAnArray() throws Exception {
        assertThat(run(program(false, "cat"), "{\n\"a\": 1}")).isEqualTo(Map.of("a", 1));
        assertThat(run(program(false, "cat"), "12")).isEqualTo("12");
        assertThat(run(program(false, "cat"), "[draft] one")).isEqualTo("[draft] one");
    }

    @Test
    void jsonBytesAreReadInTheirCharsetAndNeverTakenForBinaryData() throws Exception {
        byte[] json = "[\"é\"]".getBytes(StandardCharsets.ISO_8859_1);
        assertThat(run(program(false, "cat"), new byte[] {'[', -1})).isEqualTo(List.of(91, -1));
        assertThatThrownBy(() -> run(program(false, "cat"), json)).hasMessageContaining("not text in UTF-8");
        context.put("headers", Map.of(Headers.CHARSET, "ISO-8859-1"));
        assertThat(run(program(false, "cat"), json)).isEqualTo(List.of("é"));
    }

    @ParameterizedTest
    @CsvSource({"exit 130, true", "kill $$, true", "echo KeyboardInterrupt >&2; exit 1, true", "exit 1, false"})
    void aFailureTellsWhetherASignalStoppedTheProgram(String script, boolean stopped) {
        assertThatThrownBy(() -> run(program(false, "sh", "-c", script), 1))
                .hasMessageContaining("exited with status")
                .matches(thrown -> thrown instanceof StoppedBySignalException == stopped);
    }

    @Test
    void asTextEveryDigitSurvives() throws Exception {
        jsonForm = ProgramSpec.JsonForm.TEXT;
        assertThat(run(program(false, "cat"), "[123456789012345678901234567890, 0.10000000000000000001]"))
                .isEqualTo("[123456789012345678901234567890,0.10000000000000000001]");
        assertThatThrownBy(() -> run(program(false, "cat"), "1 2"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("not JSON");
    }

    @Test
    void fieldsAndVariablesAreReplacedOnceAndOtherBracesStay() throws Exception {
        context.put("variables", Map.of("trial", "17"));
        Map<String, Object> input = Map.of("n", 3.0, "lr", 0.25, "s", "{n} $1\\", "list", List.of(1, 2));
        run(
                program(
                        false,
                        "sh",
                        "-c",
                        "printf '%s|' \"$@\" >out; echo 0",
                        "-",
                        "--n={n}/{lr}",
                        "{s}",
                        "{list}",
                        "{trial}",
                        "{x}{}{{n}}"),
                input);
        assertThat(folder.resolve("out")).hasContent("--n=3/0.25|{n} $1\\|[1,2]|17|{x}{}{3}|");
    }

    @Test
    void anInputCannotPickTheProgram() {
        assertThatThrownBy(() -> run(program(false, "{p}", "1"), Map.of("p", "echo")))
                .hasMessageContaining("cannot run {p}");
    }

    @Test
    void theFileComesBeforeTheRegexAndTheRegexBeforeTheLastLine() throws Exception {
        resultRegex = "^loss: (\\S+)$";
        assertThat(shell("echo 1 >$CAMEL_MPI_RESULT; echo loss: 2; echo 3")).isEqualTo(1);
        assertThat(shell("echo loss: 9; echo loss: 2; echo 3")).isEqualTo(2);
        assertThat(shell("printf '50%%\\r3\\r\\n \\n\\n'")).isEqualTo(3);
        assertThatThrownBy(() -> shell("echo done")).hasMessageContaining("no match of ^loss");
    }

    @ParameterizedTest
    @CsvSource({"NaN,NaN", "nan,NaN", "-Infinity,-Infinity", "inf,Infinity", ".5,0.5", "+1.5,1.5", "1e-05,0.00001"})
    void numbersAreReadAsProgramsPrintThem(String printed, double value) throws Exception {
        assertThat(shell("echo " + printed)).isEqualTo(value);
    }

    @Test
    void aFailureQuotesTheCommandLineAndTheEndOfStandardError() {
        assertThatThrownBy(() -> shell("seq 100000 >&2; echo 1; exit 3"))
                .hasMessageStartingWith("`sh -c 'seq 100000 >&2; echo 1; exit 3'` exited with status 3")
                .hasMessageEndingWith("99999\n100000")
                .hasMessageNotContaining("99000");
        assertThatThrownBy(() -> shell("kill -SEGV $$")).hasMessageContaining("SIGSEGV");
    }

    @Test
    void aMissingOrMalformedResultIsAFailure() {
        assertThatThrownBy(() -> shell("true")).hasMessageContaining("gave no result");
        assertThatThrownBy(() -> shell("echo 1 apple"))
                .hasMessageContainingAll("not JSON: \"1 apple\"", "--result-regex");
        assertThatThrownBy(() -> shell(": >$CAMEL_MPI_RESULT; echo 1")).hasMessageContaining("it is empty");
        assertThatThrownBy(() -> shell("head -c 34000000 /dev/zero | tr '\\0' 1"))
                .hasMessageContaining("limit of 32 MiB");
    }

    @Test
    void aProgramThatIgnoresALargeInputAndFloodsBothStreamsDoesNotBlock() throws Exception {
        String flood = "head -c 40000000 /dev/zero | tr '\\0' x";
        assertThat(run(program(false, "sh", "-c", flood + " >&2; " + flood + "; echo; echo 1"), "y".repeat(5_000_000)))
                .isEqualTo(1);
    }

    @Test
    void aProgramKnowsItsPlace() throws Exception {
        context.put("variables", Map.of("trial", "17"));
        assertThat(
                        shell(
                                "echo [$CAMEL_MPI_RANK,$CAMEL_MPI_SIZE,$CAMEL_MPI_ATTEMPT,$GPU,$CAMEL_MPI_TRIAL,\\\"$(pwd)\\\"]"))
                .isEqualTo(List.of(1, 3, 2, 7, 17, folder.toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "CAMEL_MPI_SECRET,true,true",
        "CAMEL_MPI_LINK,true,true",
        "OMPI_COMM_WORLD_RANK,true,false",
        "PMIX_RANK,true,false",
        "SLURM_PROCID,true,false",
        "SLURM_NTASKS,true,false",
        "SLURM_JOB_ID,false,false",
        "OPAL_PREFIX,false,false",
        "OMP_NUM_THREADS,false,false"
    })
    void theLinksVariablesAreAlwaysHiddenAndTheLaunchersUnlessKept(String name, boolean byDefault, boolean whenKept) {
        assertThat(Spawner.isHidden(name, false)).isEqualTo(byDefault);
        assertThat(Spawner.isHidden(name, true)).isEqualTo(whenKept);
    }

    @Test
    void aTrialsFolderAndLogsExistOnlyWhenUsedAndKeepEveryTry() throws Exception {
        Path trial = folder.resolve("trials/1");
        context.put("variables", Map.of("trial_dir", trial.toString()));
        context.put("logDirectory", Optional.of(trial));
        shell("echo 1 >$CAMEL_MPI_RESULT");
        assertThat(trial).doesNotExist();

        shell("echo saved >$CAMEL_MPI_TRIAL_DIR/model; echo 1");
        shell("echo 2");
        assertThat(trial.resolve("model")).hasContent("saved");
        assertThat(trial.resolve("stdout.log")).hasContent("1\n2");
        assertThat(trial.resolve("stderr.log")).doesNotExist();
    }

    @Test
    void anInterruptKillsChildrenOrphansAndDaemons() throws Exception {
        String script = """
                echo $$ >pids
                sleep 600 & echo $! >>pids
                (env -i sleep 600 & echo $! >>pids)
                (setsid sleep 600 & echo $! >>pids)
                trap '' TERM; touch ready; wait
                """;
        interruptWhenReady(program(false, "sh", "-c", script), "x".repeat(1_000_000));
        assertAllDie(4);
    }

    @Test
    void whatAProgramLeavesRunningNeitherHoldsUpItsResultNorSurvives() throws Exception {
        assertThat(shell("sleep 600 & echo $! >pids; setsid sleep 600 & echo $! >>pids; sleep 0.1; echo 1"))
                .isEqualTo(1);
        assertAllDie(2);
    }

    @Test
    void closingEndsDaemonsAndRemovesTheScratchFolder() throws Exception {
        Object resultFile =
                shell("setsid sleep 600 >/dev/null 2>&1 & echo $! >pids; sleep 0.1; echo \\\"$CAMEL_MPI_RESULT\\\"");
        Path scratch = Path.of((String) resultFile).getParent();
        assertThat(scratch).isDirectory();
        closePrograms();
        assertAllDie(1);
        await().untilAsserted(() -> assertThat(scratch).doesNotExist());
    }

    @Test
    void theEndOfTheRankKillsAGroupThatHasClearedItsEnvironment() throws Exception {
        Task<Object, Object> task =
                program(false, "env", "-i", "/bin/sh", "-c", "sleep 600 & printf '%s\\n' $$ $! >pids; : >ready; wait");
        FutureTask<Object> result = new FutureTask<>(() -> run(task, 1));
        new Thread(result).start();
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("ready")));

        closePrograms();

        assertAllDie(2);
        assertThat(result).failsWithin(Duration.ofMinutes(1));
    }

    @Test
    void aRegexThatOverflowsTheStackFailsItsTaskWithTheCause() {
        resultRegex = "BEGIN((.|\\n)*)END";
        Task<Object, Object> task = program(false, "printf", "BEGIN%50000sEND\\n", "");
        for (int run = 0; run < 20; run++) {
            assertThatThrownBy(() -> run(task, 1))
                    .hasMessageContaining("could not be handled: java.lang.StackOverflowError");
        }
    }
}
