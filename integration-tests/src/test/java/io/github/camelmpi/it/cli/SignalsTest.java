package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignalsTest {

    /** A first try ignores signals, has a child, and notes its rank's process id. */
    private static final String PROGRAM = "[ $CAMEL_MPI_ATTEMPT = 1 ] || { echo 1; exit; };"
            + " trap '' INT TERM HUP; sleep 600 & echo $PPID >>ranks; wait";

    @TempDir
    Path folder;

    /** The command leads a process group with default signal handling, as it does under an interactive shell. */
    private Invocation busyMap() throws IOException {
        Invocation map = new Invocation(
                folder,
                Map.of(),
                List.of(
                        "setsid",
                        "env",
                        "--default-signal",
                        Invocation.SCRIPT,
                        "map",
                        "--ranks=2",
                        "--",
                        "sh",
                        "-c",
                        PROGRAM));
        map.type("1\n2\n").awaitUntil(() -> ranks().size() == 2);
        return map;
    }

    private List<String> ranks() {
        return Invocation.read(folder.resolve("ranks")).lines().toList();
    }

    @ParameterizedTest
    @CsvSource({"INT,-,130", "TERM,'',143", "KILL,'',137"})
    void aSignalEndsTheCommandWithEveryRankAndProgram(String signal, String wholeGroup, int status) throws Exception {
        try (Invocation map = busyMap()) {
            List<ProcessHandle> processes = map.handle().descendants().toList();
            Invocation.shell(
                            folder,
                            "kill -s " + signal + " -- " + wholeGroup
                                    + map.handle().pid())
                    .exitsWith(0);
            map.exitsUnaskedWith(status);
            Invocation.assertAllEnd(processes);
            assertThat(map.out()).isEmpty();
            assertThat(map.err()).doesNotContain("\tat ", "abandoning");
        }
    }

    /** Camel's own hook would race with the command's stop, and now and then hold it up for good. */
    @Test
    void onlyTheCommandStopsItsRoutes() throws Exception {
        Files.writeString(folder.resolve("routes.yaml"), """
                - route:
                    from: {uri: "direct:never", steps: [{log: never}]}
                """);
        for (int run = 0; run < 3; run++) {
            try (Invocation routes = Invocation.start(folder, "run", "routes.yaml", "--verbose")) {
                routes.awaitUntil(() -> routes.err().contains("stop with Ctrl-C"));
                routes.handle().destroy();

                assertThat(routes.exitsUnaskedWith(143).err())
                        .contains("Routes stopped")
                        .doesNotContain("shutdown hook", "abandoning");
            }
        }
    }

    @Test
    void aKilledRanksProgramsDieAndTheirInputsRunAgain() throws Exception {
        try (Invocation map = busyMap()) {
            List<ProcessHandle> processes = map.handle().descendants().toList();
            ProcessHandle.of(Long.parseLong(ranks().get(0))).orElseThrow().destroyForcibly();
            Invocation.assertAllEnd(processes);
            assertThat(map.exitsWith(0).out()).isEqualTo("{\"index\":0,\"result\":1}\n{\"index\":1,\"result\":1}\n");
        }
    }
}
