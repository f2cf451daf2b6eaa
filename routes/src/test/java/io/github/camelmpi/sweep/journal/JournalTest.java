package io.github.camelmpi.sweep.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {

    private static final Entry.Header HEADER = header(12, Direction.MAXIMIZE);

    @TempDir
    Path folder;

    private Path file;
    private String stored;

    private static Entry.Header header(int deepest, Direction direction) {
        return Entry.Header.of(
                SearchSpace.builder()
                        .logUniform("rate", 1e-5, 1)
                        .uniformInt("depth", 1, deepest)
                        .categorical("norm", "l1", "l2")
                        .bool("bias")
                        .build(),
                direction);
    }

    @BeforeEach
    void storeAJournalOfFormatOne() throws IOException {
        try (InputStream fixture = JournalTest.class.getResourceAsStream("format-1.jsonl")) {
            stored = new String(fixture.readAllBytes(), StandardCharsets.UTF_8);
        }
        file = Files.writeString(folder.resolve(Journal.FILE), stored);
    }

    @Test
    void aJournalOfFormatOneOpens() throws IOException {
        History history = history();

        assertThat(history.lastRun().orElseThrow().seed()).isEqualTo(7);
        assertThat(history.finished())
                .extracting(Trial::status)
                .containsExactly(Trial.Status.FAILED, Trial.Status.OK, Trial.Status.TIMEOUT);
        assertThat(history.finished().get(1))
                .isEqualTo(new Trial(
                        0,
                        Map.of("rate", 0.01, "depth", 3L, "norm", "l1", "bias", true),
                        Trial.Status.OK,
                        0.875,
                        Map.of("epochs", 40L),
                        "",
                        0,
                        Instant.parse("2026-12-25T02:00:01Z"),
                        Instant.parse("2026-12-25T02:00:04.5Z")));
        assertThat(history.interrupted())
                .containsExactly(new Entry.Started(2, Map.of("rate", 2.5e-4, "depth", 7L, "norm", "l2", "bias", true)));
    }

    @Test
    void cutAnywhereItKeepsItsWholeEntriesAndTakesMore() throws IOException {
        Trial added = new Trial(
                9,
                Map.of("rate", 0.1 + 0.2),
                Trial.Status.FAILED,
                Double.NaN,
                Map.of(),
                "a\nb µ",
                2,
                Instant.EPOCH,
                Instant.EPOCH);
        for (int length = 0; length <= stored.length(); length += 13) {
            String kept = stored.substring(0, length);
            Files.writeString(file, kept);
            try (Journal journal = Journal.open(folder, HEADER)) {
                journal.append(new Entry.Finished(added));
            }

            long whole = kept.substring(0, kept.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> line.contains("\"finished\""))
                    .count();
            assertThat(history().finished()).hasSize((int) whole + 1).endsWith(added);
        }
    }

    @Test
    void zerosThatAPowerCutLeftAtTheEndAreDropped() throws IOException {
        Files.writeString(file, stored + "\0".repeat(100) + "\"rank\":0}\n");

        assertThat(history().finished()).hasSize(3);
        assertThat(file).hasContent(stored);
    }

    @Test
    void damageInTheMiddleIsRefused() throws IOException {
        assertRefused(stored.replace("\"loss\":0.875", "\"loss\""), HEADER, "line 7 is damaged");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        assertRefused(stored.replace("\"format\":1", "\"format\":2"), HEADER, "it has format 2");
    }

    @Test
    void anotherProgramsFileIsRefused() throws IOException {
        assertRefused("{\"day\": 1}\n", HEADER, "is not a sweep's journal");
        assertRefused("{\"day\": 1}", HEADER, "is not a sweep's journal");
    }

    @Test
    void aChangedSpaceOrDirectionIsRefusedWithTheDifference() throws IOException {
        assertRefused(
                stored,
                header(20, Direction.MAXIMIZE),
                "parameter depth was uniform int [1, 12], and is now uniform int [1, 20]");
        assertRefused(stored, header(12, Direction.MINIMIZE), "it was to maximize, and is now to minimize");
    }

    @Test
    void aSecondUserIsRefusedUntilTheFirstHasClosed() throws IOException {
        try (Journal first = Journal.open(folder, HEADER)) {
            assertThatThrownBy(() -> Journal.open(folder.resolve("."), HEADER)).hasMessageContaining("is in use by");
        }
        assertThat(history().finished()).hasSize(3);
    }

    private void assertRefused(String content, Entry.Header header, String reason) throws IOException {
        Files.writeString(file, content);
        assertThatThrownBy(() -> Journal.open(folder, header))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
        assertThat(file).hasContent(content);
    }

    private History history() throws IOException {
        try (Journal journal = Journal.open(folder, HEADER)) {
            return journal.history();
        }
    }
}
