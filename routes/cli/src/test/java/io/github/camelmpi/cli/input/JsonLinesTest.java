package io.github.camelmpi.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest {

    private static List<String> read(byte[] bytes) {
        List<String> lines = new ArrayList<>();
        new JsonLines("input", new ByteArrayInputStream(bytes), 10)
                .stream().forEach(line -> lines.add(line.number() + ":" + new String(line.json(), UTF_8)));
        return lines;
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void marksBlankLinesAndEveryLineEndingAreAccepted(String charset) throws IOException {
        assertThat(read("\uFEFF1\r\n\r\n \t\n\"é\"\r\uFEFF3".getBytes(charset)))
                .containsExactly("1:1", "4:\"é\"", "5:3");
    }

    @Test
    void windows1252IsAcceptedToo() throws IOException {
        assertThat(read("1\n\"5 € µ\"".getBytes("windows-1252"))).containsExactly("1:1", "2:\"5 € µ\"");
    }

    @Test
    void anEmptyInputHasNoLines() {
        assertThat(read(new byte[0])).isEmpty();
    }

    @Test
    void anOverlongLineIsOneEmptyLineAndTheRestGoOn() {
        assertThat(read("1234567890\n12345678901234567890123\n3\n".getBytes(UTF_8)))
                .containsExactly("1:1234567890", "2:", "3:3");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
    void aLineIsReadWithoutWaitingForTheNext(String charset, boolean mark) throws IOException {
        try (PipedOutputStream source = new PipedOutputStream()) {
            JsonLines lines = new JsonLines("input", new PipedInputStream(source), 10);
            source.write(((mark ? "\uFEFF" : "") + "1\r").getBytes(charset));
            assertThat(lines.stream().iterator().next().json()).containsExactly('1');
        }
    }

    @Test
    void aDamagedLineOfUtf8IsAProblemOfThatLineAlone() {
        byte[] bytes = "\"ü\"\n\"ü€\"\n\"é\"".getBytes(UTF_8);
        bytes[10] = ' ';

        assertThat(read(bytes)).containsExactly("1:\"ü\"", "2:", "3:\"é\"");
        assertThat(new JsonLines("in", new ByteArrayInputStream(bytes), 10)
                        .stream().map(JsonLines.Line::problem))
                .containsExactly(
                        null, "in looks like UTF-8, but is damaged or in another encoding; save it as UTF-8", null);
    }
}
