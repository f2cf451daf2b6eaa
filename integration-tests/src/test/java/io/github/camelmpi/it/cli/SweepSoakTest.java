package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.it.faults.Footprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class SweepSoakTest {

    private static final int KILLS = 20;
    private static final int RANKS = 2;
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void twentyKillsOfTheHostLoseNoFinishedTrialAndRunNoneAgain() throws Exception {
        Files.writeString(folder.resolve("space.yaml"), """
                hyperparameter:
                  x: {domain: uniform, data: [-1, 1]}
                  n: {domain: uniform, data: [1, 9], type: int}
                solver: tpe
                seed: 8
                """);
        Files.writeString(folder.resolve("score.sh"), "echo $CAMEL_MPI_TRIAL >> started; echo $1\n");
        Random random = new Random(8);
        Map<Integer, JsonNode> finished = new HashMap<>();
        int sharedFiles = Footprint.countSharedFiles();

        for (int kill = 0; kill < KILLS; kill++) {
            Files.writeString(folder.resolve("started"), "");
            try (Invocation sweep = start(1_000_000)) {
                // One kill in four comes while the host starts or resumes, and the others among the trials.
                int trials = random.nextInt(4) == 0 ? 0 : 1 + random.nextInt(30);
                // The host's processor time spreads the former over its start, however busy the machine is.
                long millis = random.nextInt(2000);
                sweep.awaitUntil(
                        () -> started().size() >= Math.max(1, trials) || (trials == 0 && cpuMillis(sweep) >= millis));
                List<ProcessHandle> job = sweep.handle().descendants().toList();
                sweep.handle().destroyForcibly();
                sweep.exitsWith(137);
                if (trials > 0) {
                    Invocation.assertAllEnd(job);
                }
            }
            finished = checkedAgainst(finished);
        }

        int budget = finished.size() + 10;
        Files.writeString(folder.resolve("started"), "");
        start(budget).exitsWith(0);
        finished = checkedAgainst(finished);
        assertThat(finished.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, budget).boxed().toList());
        assertThat(finished.values())
                .allMatch(trial -> trial.get("loss").asDouble()
                        == trial.at("/parameters/x").asDouble())
                .extracting(trial -> trial.get("parameters"))
                .doesNotHaveDuplicates();
        assertThat(folder.resolve("out/trials.csv")).content().hasLineCount(budget + 1);
        assertThat(folder.resolve("out").toFile().list())
                .containsOnly(
                        ".lock", "journal.jsonl", "trials.csv", "best.json", "report.html", "status.json", "trials");
        assertThat(Footprint.countSharedFiles()).isLessThanOrEqualTo(sharedFiles + Footprint.SLACK);
    }

    private static long cpuMillis(Invocation sweep) {
        return sweep.handle().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
    }

    private Invocation start(int trials) throws IOException {
        return Invocation.shell(
                folder,
                "exec \"$CLI\" sweep space.yaml --out out --ranks " + RANKS + " --trials " + trials
                        + " -- sh score.sh {x}");
    }

    /** The trials that are finished now, once the last run is shown to have respected those that were before. */
    private Map<Integer, JsonNode> checkedAgainst(Map<Integer, JsonNode> before) throws IOException {
        String journal = Invocation.read(folder.resolve("out/journal.jsonl"));
        Map<Integer, JsonNode> now = new HashMap<>();
        for (String line :
                journal.substring(0, journal.lastIndexOf('\n') + 1).lines().toList()) {
            JsonNode entry = JSON.readTree(line);
            if (entry.get("entry").asText().equals("finished")) {
                assertThat(now.put(entry.get("trial").asInt(), entry)).isNull();
            }
        }
        assertThat(now).containsAllEntriesOf(before);
        assertThat(started()).noneMatch(before::containsKey);
        assertThat(started()).filteredOn(trial -> !now.containsKey(trial)).hasSizeLessThanOrEqualTo(RANKS);
        return now;
    }

    private List<Integer> started() {
        return Invocation.read(folder.resolve("started"))
                .lines()
                .map(Integer::valueOf)
                .toList();
    }
}
