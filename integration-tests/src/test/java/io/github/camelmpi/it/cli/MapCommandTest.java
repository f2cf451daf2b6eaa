package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapCommandTest {

    @TempDir
    Path folder;

    @Test
    void everyInputGetsOneLineInOrderWhateverBecomesOfIt() throws Exception {
        Files.writeString(folder.resolve("program.sh"), """
                case $1 in
                    slow) sleep 0.5; cat ;;
                    flaky) [ $CAMEL_MPI_ATTEMPT = 2 ] && echo '"second try"' ;;
                    fail) echo 'it "broke"' >&2; exit 3 ;;
                    hang) sleep 600 ;;
                    env) env | grep -cE '^(OMPI_COMM|OMPI_MCA|PMIX_|CAMEL_MPI_SECRET|CAMEL_MPI_LINK)'; true ;;
                    *) cat ;;
                esac
                """);
        Files.writeString(
                folder.resolve("input.jsonl"),
                "\uFEFF{\"do\": \"slow\"}\r\n\r\n{oops\r\n{\"do\":\"flaky\"}\n{\"do\":\"fail\"}\n{\"do\":\"hang\"}\n"
                        + "{\"do\":\"env\"}\n[123456789012345678901234567890, NaN, \"é\"]\n\"{}\"");
        Invocation map = Invocation.shell(
                        folder,
                        "LC_ALL=C $CLI map --ranks 2 --input input.jsonl --timeout 3s --retries 1 -- sh program.sh {do}")
                .exitsWith(1);

        assertThat(map.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("{\"index\":0,\"result\":{\"do\":\"slow\"}}"),
                        line -> assertThat(line).startsWith("{\"index\":1,\"error\":\"line 3: not JSON"),
                        line -> assertThat(line).isEqualTo("{\"index\":2,\"result\":\"second try\"}"),
                        line -> assertThat(line)
                                .contains("`sh program.sh fail` exited with status 3", "it \\\"broke\\\""),
                        line -> assertThat(line)
                                .startsWith("{\"index\":4,\"error\":")
                                .containsIgnoringCase("time"),
                        line -> assertThat(line).isEqualTo("{\"index\":5,\"result\":0}"),
                        line -> assertThat(line).endsWith(":[123456789012345678901234567890,NaN,\"é\"]}"),
                        line -> assertThat(line).isEqualTo("{\"index\":7,\"result\":\"{}\"}"));
        assertThat(map.err()).contains("3 of 8 inputs failed").doesNotContain("\tat ");
    }

    @Test
    void aResultIsPrintedBeforeTheNextInputArrives() throws Exception {
        try (Invocation map = Invocation.start(folder, "map", "--ranks=2", "--persistent", "--", "cat")) {
            map.type("1\n").awaitUntil(() -> map.out().equals("{\"index\":0,\"result\":1}\n"));
            List<ProcessHandle> processes = map.handle().descendants().toList();
            assertThat(map.type("2\n").exitsWith(0).out()).endsWith("{\"index\":1,\"result\":2}\n");
            Invocation.assertAllEnd(processes);
        }
    }

    @Test
    void aClosedPipeEndsAnEndlessInputQuietly() throws Exception {
        Invocation map = Invocation.shell(
                        folder,
                        "yes 7 2>/dev/null | $CLI map --ranks 2 --persistent -- cat | head -n 1; exit ${PIPESTATUS[1]}")
                .exitsWith(141);
        assertThat(map.out()).isEqualTo("{\"index\":0,\"result\":7}\n");
        assertThat(map.err()).doesNotContainIgnoringCase("pipe");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws Exception {
        Invocation map = Invocation.shell(folder, "echo 1 | $CLI map --launcher embedded -- cat >/dev/full");
        assertThat(map.exitsWith(1).err()).contains("cannot write to standard output");
    }

    @Test
    @Tag("debian")
    void attachedRanksShareTheInputAndOnlyOnePrints() throws Exception {
        Invocation map = Invocation.shell(
                folder,
                "seq 3 | mpirun --allow-run-as-root --oversubscribe -n 2 $CLI map --launcher attached --"
                        + " sh -c 'echo [$(cat),$CAMEL_MPI_SIZE]'");
        assertThat(map.exitsWith(0).out().lines())
                .containsExactly(
                        "{\"index\":0,\"result\":[1,2]}",
                        "{\"index\":1,\"result\":[2,2]}",
                        "{\"index\":2,\"result\":[3,2]}");
    }

    @ParameterizedTest
    @CsvSource({
        "env -u LD_LIBRARY_PATH -u HWLOC_COMPONENTS, 'unset,unset,0'",
        "env LD_LIBRARY_PATH=/my/lib HWLOC_COMPONENTS=-gl, '/my/lib,-gl,0'"
    })
    void aProgramHasTheUsersVariablesAndNotThoseOfTheRanksMpi(String prefix, String seen) throws Exception {
        Files.writeString(folder.resolve("program.sh"), """
                echo "\\"${LD_LIBRARY_PATH-unset},${HWLOC_COMPONENTS-unset},$(env | grep -c CAMEL_MPI_ORIGINAL)\\""
                """);
        Invocation map = Invocation.shell(folder, "echo 1 | " + prefix + " $CLI map --ranks 1 -- sh program.sh");
        assertThat(map.exitsWith(0).out()).isEqualTo("{\"index\":0,\"result\":\"" + seen + "\"}\n");
    }

    @Test
    void aProgramHasTheShellsExportedFunctions() throws Exception {
        Invocation map = Invocation.shell(folder, """
                twice() {
                    echo $((2 * $1 + $(printenv a.b)))
                }
                export -f twice
                seq 10 | env a.b=100 $CLI map --ranks 1 --lines -- bash -c 'twice $0'
                """);
        assertThat(map.exitsWith(0).out())
                .startsWith("{\"index\":0,\"result\":102}")
                .endsWith("{\"index\":9,\"result\":120}\n");
    }

    @ParameterizedTest
    @Tag("debian")
    @CsvSource({"'', '-pci,-linuxio'", "-p launcherArguments=--quiet, none", "-p environment[OMPI_MCA_pml]=ob1, none"})
    void devicesAreDiscoveredOnlyIfTheUserMayHaveChosenANetwork(String option, String skipped) throws Exception {
        Files.writeString(folder.resolve("program.sh"), "echo \\\"${HWLOC_COMPONENTS-none}\\\"");
        Invocation map = Invocation.shell(
                folder, "echo 1 | $CLI map --ranks 1 --keep-launcher-environment " + option + " -- sh program.sh");
        assertThat(map.exitsWith(0).out()).isEqualTo("{\"index\":0,\"result\":\"" + skipped + "\"}\n");
    }
}
