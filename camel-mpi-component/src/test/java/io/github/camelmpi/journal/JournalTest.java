package io.github.camelmpi.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {

    private static final JournalType TYPE = new JournalType("diary", 3);
    private static final String HEADER = "{\"entry\":\"diary\",\"format\":3}\n";

    @TempDir
    Path folder;

    @Test
    void aLineReadsBackFromItsOffsetAfterTheJournalIsClosed() throws IOException {
        byte[] line = "{\"unit\":\"µm\"}".getBytes(UTF_8);
        JournalSlice slice;
        try (Journal journal = Journal.lock(folder)) {
            journal.begin(new ObjectMapper().writeValueAsBytes(TYPE.header(3)));
            slice = JournalSlice.of(journal.path(), journal.append(line), line);
        }

        assertThat(slice.read()).isEqualTo(line);
        assertThat(slice.file()).content(UTF_8).isEqualTo(HEADER + "{\"unit\":\"µm\"}\n");
    }

    @Test
    void aTornLineStaysUntilTheJournalIsResumed() throws IOException {
        Path file = Files.writeString(folder.resolve(Journal.FILE), HEADER + "{}\n{\"to");
        List<Long> offsets = new ArrayList<>();

        try (Journal journal = Journal.lock(folder)) {
            journal.replay(TYPE, (line, offset) -> offsets.add(offset));
            assertThat(file).content().endsWith("{\"to");
            journal.resume();
            journal.append("[]".getBytes(UTF_8));
        }

        assertThat(offsets).containsExactly(0L, (long) HEADER.length());
        assertThat(file).content().isEqualTo(HEADER + "{}\n[]\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"entry":"sweep","format":2};       | is not a diary's journal
            {"entry":"sw                        | is not a diary's journal
            {"entry":"diary","format":4};       | it has format 4, and this camel-mpi reads up to format 3
            {"entry":"diary","format":1};{;{};  | line 2 is damaged
            """)
    void anotherTypeANewerFormatAndDamageBeforeTheEndAreRefused(String lines, String reason) throws IOException {
        Files.writeString(folder.resolve(Journal.FILE), lines.replace(';', '\n'));

        try (Journal journal = Journal.lock(folder)) {
            assertThatThrownBy(() -> journal.replay(TYPE, (line, offset) -> new ObjectMapper().readTree(line)))
                    .hasMessageContaining(reason);
        }
    }

    @Test
    void aThrottledWriteRunsOnlyAfterItsPause() throws IOException {
        Throttle throttle = new Throttle(Duration.ZERO, Duration.ofDays(1));
        List<String> runs = new ArrayList<>();

        assertThat(throttle.runIfDue(() -> runs.add("first"))).isTrue();
        assertThat(throttle.runIfDue(() -> runs.add("second"))).isFalse();
        assertThat(runs).containsExactly("first");
    }
}
