package io.github.camelmpi.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextDecoderTest {

    private static final List<String> WORDS = List.of(
            "", "a", "µ", "10 µV", "Größe", "Außen", "créée", "Muñoz", "Conceição", "Ærø", "37 °C", "5 €", "“deep”");

    private static byte[] saved(String text, String charset, boolean mark) throws IOException {
        return ((mark ? "\uFEFF" : "") + text).getBytes(charset);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void aWordIsReadRightlyAloneAndAtEitherEnd(String charset, boolean mark) throws IOException {
        for (String word : WORDS) {
            for (String text : List.of(word, word + ",1,2,3\n", "name,region\ne1," + word)) {
                assertThat(TextDecoder.decode("f", saved(text, charset, mark))).isEqualTo(text);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void aLongTextMayStayAsciiUntilItsLastLineAndBeEnteredAnywhere(String charset, boolean mark) throws IOException {
        byte[] bytes = saved("1,2,3\n".repeat(100_000) + "Größe µ", charset, mark);
        TextDecoder.Undecoded text = TextDecoder.open(new ByteArrayInputStream(bytes), 6 * 99_999);

        assertThat(TextDecoder.decode("f", bytes)).endsWith("3\nGröße µ");
        assertThat(new BufferedReader(text.reader()).lines().map(line -> text.decode("f", line)))
                .containsExactly("1,2,3", "Größe µ");
    }

    @Test
    void anEmptyStreamHasNoText() throws IOException {
        assertThat(TextDecoder.open(new ByteArrayInputStream(new byte[0]), 0)
                        .reader()
                        .read())
                .isEqualTo(-1);
    }

    @Test
    void aLineThatCouldBeUtf8IsReadInTheCharsetOfTheLinesBefore() throws IOException {
        List<String> lines = List.of("a", "Müller", "CAFÉ’s", "Spaß“", "À\u00A0gauche");
        byte[] bytes = saved(String.join("\n", lines), "windows-1252", false);

        TextDecoder.Undecoded text = TextDecoder.open(new ByteArrayInputStream(bytes), 0);

        assertThat(new BufferedReader(text.reader()).lines().map(line -> text.decode("f", line)))
                .containsExactlyElementsOf(lines);
    }

    @Test
    void bytesThatOnlyHaveTheShapeOfUtf8AreRefusedRatherThanReplaced() {
        assertThatThrownBy(() -> TextDecoder.decode("fr.yaml", saved("VOILÀ”", "windows-1252", false)))
                .hasMessage("fr.yaml looks like UTF-8, but is damaged or in another encoding; save it as UTF-8");
    }
}
