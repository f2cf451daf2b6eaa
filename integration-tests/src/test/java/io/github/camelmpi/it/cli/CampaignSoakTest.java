package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class CampaignSoakTest {
    private static final int KILLS = 20;
    private static final int PROGRAMS = 100_000;
    private static final int MILLION = 1_000_000;
    private static final Pattern JOURNALLED = Pattern.compile("(?m)\"input\":(\\d+),\"result\":\\1}\n");

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 60, unit = TimeUnit.MINUTES)
    void twentyKillsOfTheHostLoseNoFinishedResultAndRunNoneAgain() throws Exception {
        Files.write(
                folder.resolve("in"),
                IntStream.range(0, PROGRAMS).mapToObj(String::valueOf).toList());
        Path started = folder.resolve("started");
        Random random = new Random(15);
        Set<String> finished = Set.of();
        for (int kill = 0; kill <= KILLS; kill++) {
            Files.writeString(started, "");
            try (Invocation map =
                    Invocation.shell(folder, "exec $CLI map --ranks 2 --input in --out out -- tee -a started")) {
                if (kill < KILLS) {
                    // One kill in four comes as the first program starts. A start adds about six bytes.
                    long bytes = kill % 4 == 0 ? 1 : 25_000 + random.nextInt(10_000);
                    map.awaitUntil(() -> started.toFile().length() >= bytes);
                    List<ProcessHandle> job = map.handle().descendants().toList();
                    map.handle().destroyForcibly();
                    map.exitsWith(137);
                    Invocation.assertAllEnd(job);
                } else {
                    assertThat(map.exitsWith(0).out().lines().toList())
                            .isEqualTo(IntStream.range(0, PROGRAMS)
                                    .mapToObj(input -> "{\"index\":" + input + ",\"result\":" + input + "}")
                                    .toList());
                }
                List<String> journalled = JOURNALLED
                        .matcher(Invocation.read(folder.resolve("out/journal.jsonl")))
                        .results()
                        .map(line -> line.group(1))
                        .toList();
                Set<String> now = new HashSet<>(journalled);
                assertThat(now.size()).isEqualTo(journalled.size()).isGreaterThanOrEqualTo((int)
                        map.out().lines().count());
                assertThat(now.containsAll(finished))
                        .as("what was finished still is")
                        .isTrue();
                assertThat(Files.readAllLines(started)).as("what ran again").noneMatch(finished::contains);
                assertThat(Files.readAllLines(started).stream().filter(input -> !now.contains(input)))
                        .as("what ran in vain")
                        .hasSizeLessThan(100);
                finished = now;
            }
        }
        assertThat(folder.resolve("out/results.csv")).content().hasLineCount(PROGRAMS + 1);
        assertThat(folder.resolve("out/logs").toFile().list()).hasSizeLessThanOrEqualTo(2 * (KILLS + 1));
        assertThat(Invocation.shell(folder, "$CLI log out 54321").exitsWith(0).out())
                .isEqualTo("54321\n");
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void aCampaignOfAMillionRunsAndResumesInASmallHeap() throws Exception {
        Path table = Files.write(
                folder.resolve("in.csv"),
                IntStream.range(-1, MILLION)
                        .mapToObj(row -> row < 0 ? "seed,name" : row + ",case " + row)
                        .toList());
        String map =
                "CAMEL_MPI_OPTS='-Xmx256m -XX:+ExitOnOutOfMemoryError' $CLI map --ranks 2 --input in.csv --out out --persistent -- tee -a ran >printed";
        Invocation.shell(folder, map).exitsWith(0);
        Files.delete(folder.resolve("ran"));
        Files.writeString(table, "7,new\n", StandardOpenOption.APPEND);

        Invocation.shell(folder, map).exitsWith(0);

        assertThat(folder.resolve("ran")).hasContent("{\"seed\":\"7\",\"name\":\"new\"}");
        assertThat(folder.resolve("printed")).content().hasLineCount(MILLION + 1);
        assertThat(folder.resolve("out/results.csv"))
                .content()
                .hasLineCount(MILLION + 2)
                .endsWith(",7,new,7,new\n");
    }
}
