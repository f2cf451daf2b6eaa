package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramResultsTest {

    /** Prints a stray number once it has read its first input, and so is an answer behind from then on. */
    private static final String BEHIND = "read -r _; echo 0.5; while read -r _; do echo 1; done; echo 1";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"seq 3 | $CLI map --ranks 2", "$CLI sweep space.yaml --out out --trials 3 --launcher embedded"})
    void answersThatHaveShiftedFailTheCommand(String command) throws Exception {
        Files.writeString(folder.resolve("space.yaml"), """
                hyperparameter:
                  x: {domain: uniform, data: [0, 1], type: float}
                """);
        Invocation run = Invocation.shell(folder, command + " --persistent -- sh -c '" + BEHIND + "'");
        assertThat(run.exitsWith(1).err()).contains("cannot be trusted", "more than one line");
    }

    @Test
    void answersThatHaveShiftedFailARunOfRoutes() throws Exception {
        Files.writeString(folder.resolve("behind.sh"), BEHIND);
        Files.writeString(folder.resolve("route.yaml"), """
                - from:
                    uri: timer:once?repeatCount=1&delay=0
                    steps:
                      - setBody: {constant: "[1, 2, 3]"}
                      - to: mpi:scatter:behind
                """);
        Invocation run = Invocation.shell(
                folder,
                "$CLI run route.yaml --once --ranks 1 -p 'programs[behind]=sh behind.sh' -p persistentPrograms=behind");
        assertThat(run.exitsWith(1).err()).contains("cannot be trusted", "more than one line");
    }

    @Test
    void withAnAnswerPipeAProgramMayPrintAnything() throws Exception {
        Invocation map = Invocation.shell(
                folder,
                "seq 2 | $CLI map --ranks 1 --answer-pipe --"
                        + " sh -c 'while read -r x; do echo 0.5; echo $x >$CAMEL_MPI_RESULT; done'");
        assertThat(map.exitsWith(0).out()).isEqualTo("{\"index\":0,\"result\":1}\n{\"index\":1,\"result\":2}\n");
    }

    @Test
    void eachWarningComesOnceForAllRanks() throws Exception {
        Invocation map = Invocation.shell(
                folder,
                "yes '{\"case\": 1}' 2>/dev/null | head -n 8 | $CLI map --ranks 2 --result-regex 'loss=(S+)' --"
                        + " sh -c 'echo $CAMEL_MPI_RANK' {csae}");
        assertThat(map.exitsWith(0).out()).contains("\"result\":0", "\"result\":1");
        assertThat(map.err()).containsOnlyOnce("nearest is \"case\"").containsOnlyOnce("no match of loss=(S+)");
    }

    @Test
    void aResultFileThatTheRanksHeapCannotHoldFailsOnlyItsTask() throws Exception {
        Invocation map = Invocation.shell(
                folder,
                "printf '150M\\n0\\n' | sed 's/.*/{\"size\": \"&\"}/' | $CLI map --ranks 1 -p heap=200m --"
                        + " sh -c 'printf 7 >$CAMEL_MPI_RESULT; truncate -s +$0 $CAMEL_MPI_RESULT' {size}");
        assertThat(map.exitsWith(1).out()).contains("that the rank's heap allows", "{\"index\":1,\"result\":7}");
        assertThat(map.err()).doesNotContain("Launching the ranks again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "mpirun --allow-run-as-root --oversubscribe -n 2"})
    @Tag("debian")
    void programsOfEmbeddedAndAttachedRanksGetTheEnvironment(String mpirun) throws Exception {
        Files.createSymbolicLink(folder.resolve("show"), Path.of("/usr/bin/printenv"));
        Invocation map = Invocation.shell(
                folder,
                "seq 4 | " + mpirun + " $CLI map --launcher " + (mpirun.isEmpty() ? "embedded" : "attached")
                        + " -p 'environment[X]=42' -p \"environment[PATH]=$PWD:$PATH\" -- show X");
        assertThat(map.exitsWith(0).out().lines()).hasSize(4).allMatch(line -> line.endsWith("\"result\":42}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"map -- cat", "map --input /dev/stdin -- cat", "sweep /dev/fd/0 --out out -- cat"})
    void aClosedStandardInputIsBadUsage(String command) throws Exception {
        Invocation map = Invocation.shell(folder, "$CLI " + command + " <&-");
        assertThat(map.exitsWith(2).err()).contains("standard input is closed");
        assertThat(map.out()).isEmpty();
    }
}
