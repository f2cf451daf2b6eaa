package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code map --out}, and the commands that look into its folder. */
class CampaignTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String MAP = "exec $CLI map --ranks 2 --input cases.csv --out 'my ${out}' ";
    private static final String CASE = " -- sh case.sh {name} {n}";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheProgram() throws IOException {
        Files.writeString(folder.resolve("case.sh"), """
            echo "$1" >>ran
            echo "begin $1"
            while [ -e "hold.$1" ]; do sleep 0.05; done
            [ ! -e "fail.$1" ] || { echo "no convergence in $2 steps" >&2; exit 3; }
            echo "{\\"twice\\": $(($2 * 2))}"
            """);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterAKillTheSameCommandRunsOnlyWhatIsUnfinishedAndPrintsAll(boolean forcibly) throws Exception {
        cases("slow,1", "b,2", "c,3", "d,4");
        Path hold = Files.createFile(folder.resolve("hold.slow"));
        try (Invocation first = Invocation.shell(folder, MAP + CASE)) {
            first.awaitUntil(() -> Invocation.read(out("status.json")).contains("\"done\":3"));
            JsonNode live = status();
            assertThat(counts(live)).containsExactly("running", "3", "0", "1", "0");
            assertThat(live.findValuesAsText("description")).containsExactly("input 0 {\"name\":\"slow\",\"n\":\"1\"}");
            assertThat(cli("status 'my ${out}'"))
                    .contains("3 done, 0 failed, 1 running, 0 queued", "ranks 0 to 1: running", "idle");
            assertThat(cli("log 'my ${out}' 0")).isEqualTo("begin slow\n");
            assertThat(Invocation.shell(folder, MAP + CASE).exitsWith(2).err()).contains("is in use by process");
            if (forcibly) {
                first.handle().destroyForcibly();
            } else {
                first.handle().destroy();
            }
            first.exitsWith(forcibly ? 137 : 143);
        }
        assertThat(counts(status())).containsExactly(forcibly ? "killed" : "interrupted", "3", "0", "0", "1");
        Files.delete(hold);
        takeRan();

        assertThat(Invocation.shell(folder, MAP + CASE).exitsWith(0).out().lines())
                .containsExactly(
                        "{\"index\":0,\"result\":{\"twice\":2}}",
                        "{\"index\":1,\"result\":{\"twice\":4}}",
                        "{\"index\":2,\"result\":{\"twice\":6}}",
                        "{\"index\":3,\"result\":{\"twice\":8}}");
        assertThat(takeRan()).containsExactly("slow");
        assertThat(counts(JSON.readTree(cli("status --watch --json 'my ${out}'"))))
                .containsExactly("finished", "4", "0", "0", "0");
    }

    @Test
    void tasksAreKnownByTheirInputAndCommand() throws Exception {
        cases("a,1", "b,2", "a,1", "gone,9");
        Invocation.shell(folder, MAP + CASE).exitsWith(0);
        assertThat(takeRan()).containsExactlyInAnyOrder("a", "b", "a", "gone");

        Files.writeString(folder.resolve("cases.csv"), "n;name\r\n5;=new\r\n2;b\r\n1;a\r\n1;a\r\n1;a\r\n");
        Invocation.shell(folder, MAP + CASE).exitsWith(0);
        assertThat(takeRan()).containsExactlyInAnyOrder("=new", "a");
        assertThat(table())
                .containsExactly(
                        "index,status,duration_ms,host,attempt,error,input_n,input_name,result_twice",
                        "0,ok,1,,5,'=new,10",
                        "1,ok,1,,2,b,4",
                        "2,ok,1,,1,a,2",
                        "3,ok,1,,1,a,2",
                        "4,ok,1,,1,a,2");
        assertThat(cli("log 'my ${out}' 1")).isEqualTo("begin b\n{\"twice\": 4}\n");
        assertThat(cli("log 'my ${out}' 0")).startsWith("begin =new");
        assertThat(Invocation.shell(folder, "$CLI log 'my ${out}' 5")
                        .exitsWith(2)
                        .err())
                .contains("has no input 5");

        Invocation.shell(folder, MAP + CASE + " more").exitsWith(0);
        assertThat(takeRan()).hasSize(5);
    }

    @Test
    void failuresAreKeptUntilTheyAreRetried() throws Exception {
        cases("a,1", "b,2", "c,3", "slow,4");
        List<Path> faults = List.of(
                Files.createFile(folder.resolve("fail.a")),
                Files.createFile(folder.resolve("fail.c")),
                Files.createFile(folder.resolve("hold.slow")));
        String first = Invocation.shell(folder, MAP + "--timeout 3s" + CASE)
                .exitsWith(1)
                .out();
        assertThat(table())
                .map(row -> row.split(",")[1])
                .containsExactly("status", "failed", "ok", "failed", "timeout");
        assertThat(cli("status 'my ${out}'")).contains("1 done, 3 failed", "2 x no convergence in");
        assertThat(out("report.html")).content().contains("2 ×", "no convergence in 1 steps", "Timeline");
        assertThat(cli("log --stderr 'my ${out}' 2")).isEqualTo("no convergence in 3 steps\n");
        assertThat(cli("log 'my ${out}' 3")).isEqualTo("begin slow\n");
        for (Path fault : faults) {
            Files.delete(fault);
        }
        takeRan();

        assertThat(Invocation.shell(folder, MAP + CASE).exitsWith(1).out()).isEqualTo(first);
        assertThat(takeRan()).isEmpty();
        Invocation.shell(folder, MAP + "--retry-failed" + CASE).exitsWith(0);
        assertThat(takeRan()).containsExactlyInAnyOrder("a", "c", "slow");
        Files.delete(out("status.json"));
        assertThat(cli("status 'my ${out}'")).contains("4 done, 0 failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--out out"})
    void aRunThatGoesWrongIsStopped(String out) throws Exception {
        Invocation map = Invocation.shell(
                        folder, "yes | $CLI map --ranks 2 --lines --max-failures 3 " + out + " -- false")
                .exitsWith(1);
        assertThat(map.err()).contains("stopped after 3 failures");
        assertThat(map.out().lines()).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void failuresBehindASlowInputStopTheRunToo() throws Exception {
        cases("slow,1", "bad,2", "bad,3", "c,4", "d,5");
        Files.createFile(folder.resolve("hold.slow"));
        Files.createFile(folder.resolve("fail.bad"));
        assertThat(Invocation.shell(folder, "$CLI map --ranks 2 --input cases.csv --max-failures 2" + CASE)
                        .exitsWith(1)
                        .err())
                .contains("stopped after 2 failures", "the last: no convergence in");
    }

    @Test
    void aRunThatEndsEarlyLeavesNoShorterTable() throws Exception {
        cases("a,1", "bad,2", "bad,3", "bad,4");
        Files.createFile(folder.resolve("fail.bad"));
        Invocation.shell(folder, MAP + CASE).exitsWith(1);
        Invocation.shell(folder, MAP + "--retry-failed --max-failures 1" + CASE).exitsWith(1);
        assertThat(table()).hasSize(5);

        Invocation.shell(folder, "$CLI map --lines --out 'my ${out}' -- echo {} </dev/null")
                .exitsWith(0);
        assertThat(table()).hasSize(5);
        assertThat(Invocation.shell(folder, "echo 1 | $CLI map --out '' -- cat")
                        .exitsWith(2)
                        .err())
                .contains("the path is empty");
    }

    @Test
    @Tag("full")
    void logsAreNumberedAsTheTableIsWhileAnEditedCampaignRuns() throws Exception {
        cases("a,1", "b,2");
        Invocation.shell(folder, MAP + CASE).exitsWith(0);
        cases("slow,3", "b,2", "a,1");
        Files.createFile(folder.resolve("hold.slow"));
        try (Invocation second = Invocation.shell(folder, MAP + CASE)) {
            second.awaitUntil(() -> Invocation.read(out("results.csv")).contains("\n2,ok"));
            second.awaitUntil(() -> out(".order").toFile().length() == 4 * Long.BYTES);
            assertThat(cli("log 'my ${out}' 0")).startsWith("begin slow");
            assertThat(cli("log 'my ${out}' 2")).startsWith("begin a");
        }
    }

    @Test
    void aSweepsFolderIsRefusedAsSuch() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {x: {domain: uniform, data: [0, 1]}}");
        cli("sweep space.yaml --ranks 1 --trials 2 --out sweep -- echo {x}");
        assertThat(Invocation.shell(folder, "echo 1 | $CLI map --out sweep -- cat")
                        .exitsWith(2)
                        .err())
                .contains("is not a campaign's journal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t[S]", "2dn"})
    void aNearMissOfAnyColumnsNameIsRefused(String name) throws Exception {
        Files.writeString(folder.resolve("cases.csv"), "x,2nd,t[s]\n1,2,3\n");
        assertThat(Invocation.shell(folder, MAP + "-- echo {x} '{" + name + "}'")
                        .exitsWith(2)
                        .err())
                .contains("{" + name + "} names no column; did you mean");
    }

    @Test
    void aFolderWithSomebodyElsesResultsIsLeftAlone() throws Exception {
        Files.writeString(folder.resolve("results.csv"), "mine");
        assertThat(Invocation.shell(folder, "echo 1 | $CLI map --ranks 1 --out . -- cat")
                        .exitsWith(2)
                        .err())
                .contains("holds a results.csv but no journal");
        assertThat(folder.resolve("results.csv")).hasContent("mine");
        assertThat(Invocation.shell(folder, "$CLI status .").exitsWith(2).err()).contains("holds no campaign");
    }

    @Test
    void resultsThatAPersistentProgramMayHaveShiftedAreNotResumed() throws Exception {
        Files.writeString(folder.resolve("late.sh"), "while read -r x; do echo \"saw $x\" >&2; echo $x; done; echo 0");
        String map = "seq 2 | $CLI map --ranks 1 --persistent --out out -- sh late.sh";
        Invocation.shell(folder, map).exitsWith(1);
        assertThat(cli("log out 0; $CLI log out 1")).contains("saw 1", "saw 2");
        assertThat(Invocation.shell(folder, map).exitsWith(2).err()).contains("cannot be trusted");
    }

    @Test
    void aSweepShowsItsStatusAndItsLogs() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), "hyperparameter: {n: {domain: categorical, data: [1, 2, 3]}}");
        Path hold = Files.createFile(folder.resolve("hold.2"));
        try (Invocation sweep = Invocation.shell(
                folder,
                "exec $CLI sweep space.yaml --solver grid --ranks 1 --out 'my ${out}' --result-regex ': (\\d+)' -- sh case.sh {n} {n}")) {
            sweep.awaitUntil(() -> Invocation.read(out("status.json")).matches("(?s).*\"done\":1,.*trial 1.*"));
            assertThat(counts(status())).containsExactly("running", "1", "0", "1", "1");
            Files.delete(hold);
            sweep.exitsWith(0);
        }
        assertThat(counts(status())).containsExactly("finished", "3", "0", "0", "0");
        assertThat(cli("log 'my ${out}' 2")).startsWith("begin 3");
        Files.delete(out("status.json"));
        assertThat(counts(status())).containsExactly("ended", "3", "0", "0", "0");
    }

    private void cases(String... rows) throws IOException {
        Files.writeString(folder.resolve("cases.csv"), "name,n\n" + String.join("\n", rows));
    }

    private Path out(String file) {
        return folder.resolve("my ${out}").resolve(file);
    }

    /** The rows without their times and hosts. */
    private List<String> table() throws IOException {
        return Files.readAllLines(out("results.csv")).stream()
                .map(row -> row.replaceFirst("^(\\d+,\\w+),[\\d.]+,[^,]+", "$1"))
                .toList();
    }

    private List<String> takeRan() throws IOException {
        List<String> ran = Invocation.read(folder.resolve("ran")).lines().toList();
        Files.deleteIfExists(folder.resolve("ran"));
        return ran;
    }

    private String cli(String arguments) throws Exception {
        return Invocation.shell(folder, "$CLI " + arguments).exitsWith(0).out();
    }

    private JsonNode status() throws Exception {
        return JSON.readTree(cli("status --json 'my ${out}'"));
    }

    private static List<String> counts(JsonNode status) {
        return Stream.of("state", "done", "failed", "running", "queued")
                .map(name -> status.get(name).asText())
                .toList();
    }
}
