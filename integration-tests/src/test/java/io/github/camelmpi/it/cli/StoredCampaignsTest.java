package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Resumes a campaign of each format, which pins the keys of tasks and the encoding of results. */
@ParameterizedClass
@MethodSource("formats")
class StoredCampaignsTest {

    private static final Path FIXTURES = Invocation.CHECKOUT.resolve("integration-tests/fixtures");

    @Parameter
    String format;

    @TempDir
    Path folder;

    static Stream<String> formats() {
        return Stream.of(FIXTURES.toFile().list((parent, name) -> name.startsWith("campaign-")));
    }

    @BeforeEach
    void copyTheStoredFiles() throws Exception {
        run("cp -a '%1$s'/inputs/. '%1$s'/%2$s/. .".formatted(FIXTURES, format));
    }

    @Test
    void aKilledMapRunsOnlyItsUnfinishedRows() throws Exception {
        assertThat(run("$CLI status map")).contains("killed", "2 done, 1 failed, 0 running, 2 queued");

        Invocation map = Invocation.shell(
                        folder, "$CLI map --input cases.csv --ranks 1 --out map -- sh case.sh {name} {steps}")
                .exitsWith(1);

        assertThat(Files.readAllLines(folder.resolve("ran"))).containsExactly("fine", "finest");
        assertThat(map.out())
                .contains("{\"index\":1,\"result\":{\"twice\":2}}", "{\"index\":4,\"result\":{\"twice\":2000}}")
                .contains("on rank 0 (node1): `sh case.sh broken none` exited with status 3");
        assertThat(run("$CLI log map 2")).isEqualTo("begin broken\nno steps\n");
    }

    @Test
    void aRoutesScatterGetsItsStoredValues() throws Exception {
        Invocation route = Invocation.shell(folder, "$CLI run scatter.yaml --once --ranks 1")
                .exitsWith(0);

        assertThat(route.err()).contains("results [1, 0.5, text, null, {b=[true], a=9007199254740993}]");
        assertThat(Files.readAllLines(folder.resolve("scatter/journal.jsonl")))
                .filteredOn(line -> line.contains("\"finished\""))
                .hasSize(5);
    }

    private String run(String script) throws Exception {
        return Invocation.shell(folder, script).exitsWith(0).out();
    }
}
