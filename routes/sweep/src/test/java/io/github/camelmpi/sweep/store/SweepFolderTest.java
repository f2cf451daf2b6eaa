package io.github.camelmpi.sweep.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepFolderTest {

    private static final SearchSpace SPACE = space(12);

    @TempDir
    Path folder;

    private Path file;
    private String stored;

    private static SearchSpace space(int deepest) {
        return SearchSpace.builder()
                .logUniform("rate", 1e-5, 1)
                .uniformInt("depth", 1, deepest)
                .categorical("norm", "l1", "l2")
                .bool("bias")
                .build();
    }

    private static String fixture(int format) throws IOException {
        try (InputStream fixture = SweepFolderTest.class.getResourceAsStream("format-" + format + ".jsonl")) {
            return new String(fixture.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @BeforeEach
    void storeAJournalOfFormatOne() throws IOException {
        stored = fixture(1);
        file = Files.writeString(folder.resolve(Journal.FILE), stored);
    }

    @Test
    void aJournalOfFormatOneOpens() throws IOException {
        SweepHistory history = history();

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
                .containsExactly(new JournalEntry.Started(
                        2, Map.of("rate", 2.5e-4, "depth", 7L, "norm", "l2", "bias", true), null));
    }

    @Test
    void aJournalOfFormatTwoOpensWithItsChoicesAsTheyWereWritten() throws IOException {
        Files.writeString(file, fixture(2));

        try (SweepFolder journal = SweepFolder.open(folder, choices("3.10"), Goals.of(Direction.MINIMIZE))) {
            assertThat(journal.history().finished())
                    .extracting(trial -> trial.parameters().toString())
                    .containsExactly(
                            "{depth=null, python=3.9, layers=[64]}", "{depth=null, python=3.9, layers={wide=0.50}}");
            assertThat(journal.history().finished().get(0).result())
                    .containsEntry("id", new BigInteger("18446744073709551615"))
                    .containsEntry("third", new BigDecimal("0.33333333333333333333"));
            assertThat(journal.history().interrupted())
                    .extracting(started -> started.parameters().get("python"))
                    .containsExactly(new BigDecimal("3.10"));
        }
        try (SweepFolder journal = SweepFolder.open(folder, choices("3.1"), Goals.of(Direction.MINIMIZE))) {
            SweepHistory history = journal.history();
            assertThat(history.changes())
                    .singleElement()
                    .asString()
                    .endsWith("[3.9, 3.10], and is now categorical float [3.9, 3.1]");
            assertThat(history.finished())
                    .allMatch(trial ->
                            history.pointIn(choices("3.1"), trial.parameters()).isPresent());
            assertThat(history.pointIn(
                            choices("3.1"), history.interrupted().get(0).parameters()))
                    .isEmpty();
        }
    }

    @Test
    void aJournalWithReportsGoalsAndRerunsOpensWhole() throws IOException {
        try (InputStream fixture = SweepFolderTest.class.getResourceAsStream("format-2-goals.jsonl")) {
            Files.copy(fixture, file, StandardCopyOption.REPLACE_EXISTING);
        }
        Goals goals = new Goals(Direction.MINIMIZE, Map.of("error", Direction.MINIMIZE), List.of());
        try (SweepFolder journal = SweepFolder.open(
                folder, SearchSpace.builder().uniformInt("n", 1, 9).build(), goals)) {
            SweepHistory history = journal.history();
            assertThat(history.finished())
                    .map(trial -> trial.status().label() + " " + trial.loss())
                    .containsExactly("infeasible 1.0", "ok 2.0", "pruned 8.0", "ok 2.0");
            assertThat(history.curves().get(1).lossAt(1)).isEqualTo(2);
            assertThat(history.curves().get(1).lastLoss()).isNaN();
            assertThat(history.leaderOf(3)).contains(1);
            assertThat(history.changes()).isEmpty();
        }
    }

    private static SearchSpace choices(String newestPython) {
        return SearchSpace.builder()
                .categorical("depth", null, 3, "3")
                .categorical("python", 3.9, new BigDecimal(newestPython))
                .categorical("layers", List.of(64), Map.of("wide", new BigDecimal("0.50")))
                .build();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 60})
    void aJournalCutInsideItsFirstLineIsRefusedBesideWhatTrialsLeft(int length) throws IOException {
        Path checkpoints = Files.createDirectories(folder.resolve("trials/0"));
        assertRefused(stored.substring(0, length), "holds trials/0 but an empty journal.jsonl");

        Files.delete(checkpoints);
        Files.writeString(folder.resolve("trials.csv"), "trial,status\n0,ok\n");
        assertRefused(stored.substring(0, length), "holds a trials.csv but an empty journal.jsonl");
    }

    @Test
    void aMissingJournalIsRefusedBesideATrialsFolder() throws IOException {
        Files.delete(file);
        Files.createDirectories(folder.resolve("trials/7"));

        assertThatThrownBy(this::history).hasMessageContaining("holds trials/7 but no journal.jsonl");
        assertThat(file).doesNotExist();
    }

    @Test
    void aJournalThatStopsBeforeATrialInItsFolderIsRefusedUntilThatIsMovedAway() throws IOException {
        String shortened = stored.substring(0, stored.indexOf("{\"entry\":\"started\",\"trial\":3") + 9);
        Files.createDirectories(folder.resolve("trials/2"));
        Path lost = Files.createDirectories(folder.resolve("trials/3"));
        Path table = Files.writeString(folder.resolve("trials.csv"), "trial,status\n0,ok\n3,timeout\n");

        assertRefused(stored.substring(0, stored.indexOf('\n') + 1), "the folder holds trials/2 to trials/3");
        assertRefused(shortened, "it stops before trial 3, but the folder holds trials/3;");
        Files.move(lost, folder.resolve("trials/3.lost"));
        assertRefused(shortened, "a trials.csv that goes on to trial 3");
        Files.delete(table);
        assertThat(history().finished()).hasSize(2);
    }

    @Test
    void aResultLeftInTheJournalReadsBackUntilTheJournalChanges() throws IOException {
        // Longer than Jackson reads by default, and than the share of the heap that results get.
        String log = "µ".repeat((int) Math.max(21_000_000, Runtime.getRuntime().maxMemory() / 100));
        Map<String, Object> result = Map.of("log", log, "day", LocalDate.EPOCH, "curve", new double[] {0.5});
        Map<String, Object> point = Map.of("rate", 0.1, "depth", 1L, "norm", "l1", "bias", true);
        Trial kept;
        try (SweepFolder journal = SweepFolder.open(folder, SPACE, Goals.of(Direction.MAXIMIZE))) {
            kept = journal.finish(new Trial(4, point, Trial.Status.OK, 1, result, "", 0, Instant.EPOCH, Instant.EPOCH));
        }

        assertThat(kept.result().keySet()).isEqualTo(result.keySet());
        assertThat(log.equals(kept.result().get("log"))).isTrue();
        assertThat(history().finished().get(3).result().get("curve")).isEqualTo(List.of(0.5));
        assertThat(kept.result().get("day")).isEqualTo("1970-01-01");
        Files.writeString(file, stored);
        assertThatThrownBy(() -> kept.result().keySet())
                .hasMessageContaining("journal.jsonl, which was moved or changed");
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
            try (SweepFolder journal = SweepFolder.open(folder, SPACE, Goals.of(Direction.MAXIMIZE))) {
                journal.append(new JournalEntry.Finished(added));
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
        assertRefused(stored.replace("\"loss\":0.875", "\"loss\""), "line 7 is damaged");
    }

    @Test
    void resultsThatARankHasMarkedAsUntrustedAreRefusedUntilItsNoteIsDeleted() throws IOException {
        Path note = Files.createDirectories(folder.resolve("trials")).resolve("3.untrusted");
        Files.writeString(note, "`late.py` printed one line too many\n");

        assertRefused(stored, "its results cannot be trusted: `late.py` printed one line too many");
        assertRefused(stored, "delete " + note);
        Files.delete(note);
        assertThat(history().finished()).hasSize(3);
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        assertRefused(stored.replace("\"format\":1", "\"format\":3"), "it has format 3");
    }

    @Test
    void anotherProgramsFileIsRefused() throws IOException {
        assertRefused("{\"day\": 1}\n", "is not a sweep's journal");
        assertRefused("{\"day\": 1}", "is not a sweep's journal");
    }

    @Test
    void aChangedSpaceOrDirectionIsRefusedWithTheDifference() throws IOException {
        assertRefused(
                stored,
                new SearchSpace(space(20).parameters().stream()
                        .filter(each -> !each.name().equals("depth"))
                        .toList()),
                Direction.MAXIMIZE,
                "parameter depth was uniform int [1, 12], and is now absent");
        assertRefused(stored, SPACE, Direction.MINIMIZE, "it was to maximize, and is now to minimize");
    }

    @Test
    void aSecondUserIsRefusedUntilTheFirstHasClosed() throws IOException {
        try (SweepFolder first = SweepFolder.open(folder, SPACE, Goals.of(Direction.MAXIMIZE))) {
            assertThatThrownBy(() -> SweepFolder.open(folder.resolve("."), SPACE, Goals.of(Direction.MAXIMIZE)))
                    .hasMessageContaining("is in use by");
        }
        assertThat(history().finished()).hasSize(3);
    }

    private void assertRefused(String content, String reason) throws IOException {
        assertRefused(content, SPACE, Direction.MAXIMIZE, reason);
    }

    private void assertRefused(String content, SearchSpace space, Direction direction, String reason)
            throws IOException {
        Files.writeString(file, content);
        assertThatThrownBy(() -> SweepFolder.open(folder, space, Goals.of(direction)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
        assertThat(file).hasContent(content);
    }

    private SweepHistory history() throws IOException {
        try (SweepFolder journal = SweepFolder.open(folder, SPACE, Goals.of(Direction.MAXIMIZE))) {
            return journal.history();
        }
    }
}
