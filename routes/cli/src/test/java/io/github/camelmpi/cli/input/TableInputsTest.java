package io.github.camelmpi.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableInputsTest {

    private static final List<String> ROWS =
            List.of("{\"id\":\"007\",\"Größe µm\":\"1,50\"}", "{\"id\":\"b\",\"Größe µm\":\"\"}");

    @TempDir
    Path folder;

    private List<String> read(String text, String charset) throws IOException {
        Path file = Files.write(folder.resolve("cases.csv"), text.getBytes(charset));
        return new TableInputs(file)
                .stream().map(row -> new String(row.json(), UTF_8)).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,Größe µm\n007,\"1,50\"\nb,\n",
                "\uFEFFid;Größe µm\r\n007;1,50\r\n;\r\nb;\r\n;\r\n",
                "sep=;\nid;Größe µm\n007;1,50\nb;",
                "\n\nid\tGröße µm\r007\t1,50\rb\t\r",
                "id, Größe µm,\n007, \"1,50\"\nb,,,\n",
                ",\"id\",\"Größe µm\"\n0,\"007\",\"1,50\"\n1,\"b\",\"\"\n"
            })
    void aTableGivesTheSameRowsHoweverItWasSaved(String text) throws IOException {
        assertThat(read(text, "UTF-8")).isEqualTo(ROWS);
        assertThat(read(text.replace("\uFEFF", ""), "UTF-16")).isEqualTo(ROWS);
        assertThat(read(text.replace("\uFEFF", ""), "windows-1252")).isEqualTo(ROWS);
    }

    @Test
    void quotesKeepSpacesAndLineBreaksAndOneColumnKeepsItsCommas() throws IOException {
        assertThat(read("a\n\" x\"\"\ny \"\n0,5\n", "UTF-8"))
                .containsExactly("{\"a\":\" x\\\"\\ny \"}", "{\"a\":\"0,5\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''               | is empty
            a,b/1,2/1,2,3    | line 3: 3 values under a header of 2 columns
            a,b/1,2/1        | line 3: 1 value under a header of 2 columns
            a,b/1,2/"1,2/3,4 | line 3: a quote opens and never closes
            Report/a,b/1,2   | line 2: 2 values under a header of 1 column
            Report,/a,b/1,2  | line 2: column 2 has a value but no name
            a,a/1,2          | two columns are called "a"
            1,0.5/2,0.7      | line 1: it holds only numbers
            """)
    void aFaultAnywhereIsRefusedBeforeAnyRowIsGiven(String lines, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("cases.csv"), lines.replace('/', '\n'));

        assertThatThrownBy(() -> new TableInputs(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource({
        "a.CSV, x, true",
        "a.txt, 'x\ty', true",
        "a.txt, '{\"x\":\t1}', false",
        "a.txt, '\"x\"\t', false",
        "a.txt, 1, false"
    })
    void aTableIsKnownByItsNameOrItsTabs(String name, String line, boolean table) throws IOException {
        assertThat(TableInputs.isTable(Files.writeString(folder.resolve(name), line + "\n")))
                .isEqualTo(table);
    }
}
