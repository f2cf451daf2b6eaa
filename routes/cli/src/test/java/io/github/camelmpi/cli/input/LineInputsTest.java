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

class LineInputsTest {

    private static List<String> read(byte[] bytes) {
        List<String> lines = new ArrayList<>();
        new LineInputs("input", new ByteArrayInputStream(bytes), true, 10)
                .stream().forEach(line -> lines.add(line.line() + ":" + new String(line.json(), UTF_8)));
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
            LineInputs lines = new LineInputs("input", new PipedInputStream(source), true, 10);
            source.write(((mark ? "\uFEFF" : "") + "1\r").getBytes(charset));
            assertThat(lines.stream().iterator().next().json()).containsExactly('1');
        }
    }

    @Test
    void aDamagedLineOfUtf8IsAProblemOfThatLineAlone() {
        byte[] bytes = "\"ü\"\n\"ü€\"\n\"é\"".getBytes(UTF_8);
        bytes[10] = ' ';

        assertThat(read(bytes)).containsExactly("1:\"ü\"", "2:", "3:\"é\"");
        assertThat(new LineInputs("in", new ByteArrayInputStream(bytes), true, 10)
                        .stream().map(Input::problem))
                .containsExactly(
                        null, "in looks like UTF-8, but is damaged or in another encoding; save it as UTF-8", null);
    }

    @Test
    void aLineOfPlainTextIsAFieldAsItWasWritten() {
        byte[] bytes = " a \"b\".txt\r\n\n007\nx\0y".getBytes(UTF_8);

        assertThat(new LineInputs("in", new ByteArrayInputStream(bytes), false, 20)
                        .stream().map(input -> new String(input.json(), UTF_8)))
                .containsExactly("{\"line\":\" a \\\"b\\\".txt\"}", "{\"line\":\"007\"}", "");
    }
}
