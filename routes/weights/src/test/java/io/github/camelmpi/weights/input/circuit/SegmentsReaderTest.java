package io.github.camelmpi.weights.input.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.weights.Inputs;
import io.github.camelmpi.weights.input.InputTest;
import io.github.camelmpi.weights.input.Spelling;
import io.github.camelmpi.weights.input.text.RecordCursor.Position;
import io.github.camelmpi.weights.model.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SegmentsReaderTest extends InputTest {

    private static final String CLEAN = """
            id,section,x,y,z,neurite_type
            9007199254740993,0,1.5,2,3,0
            9007199254740993,0,1.5,2,4,0
            9007199254740993,7,0,0,0,3
            9007199254740993,7,0,10,0,3
            9007199254740993,7,-5,10,0,3
            9007199254740993,2,1,1,1,1
            9007199254740993,2,1,1,1,1
            4,2,0,0,0,2
            4.0,2,0,0,0.25,2
            """;

    @ParameterizedTest
    @EnumSource
    void everySpellingOfATableGivesTheSameCompartments(Spelling spelling) throws IOException {
        List<Cell> cells = Inputs.segments(Files.write(folder.resolve("s.csv"), spelling.of(CLEAN)));

        assertThat(cells).extracting(Cell::id).containsExactly(9007199254740993L, 4L);
        assertThat(rows(cells.get(0).compartments()))
                .containsExactly(
                        "SOMA (1.5 2 3) (1.5 2 3)",
                        "SOMA (1.5 2 4) (1.5 2 4)",
                        "APICAL (0 0 0) (0 10 0)",
                        "APICAL (0 10 0) (-5 10 0)",
                        "AXON (1 1 1) (1 1 1)");
        assertThat(rows(cells.get(1).compartments())).containsExactly("BASAL (0 0 0) (0 0 0.25)");
    }

    /** The file is many buffers long, so that lines, quotes and CRLF pairs straddle their ends. */
    @ParameterizedTest
    @EnumSource
    void aReaderCanStartAtAnyCellThatAnEarlierPassNoted(Spelling spelling) throws IOException {
        StringBuilder csv = new StringBuilder("id,section,x,y,z\n");
        for (int line = 0; line < 12_000; line++) {
            csv.append(line / 3).append(",1,").append(line).append(".5,0,0\n");
        }
        Path file = Files.write(folder.resolve("s.csv"), spelling.of(csv.toString()));
        CircuitFile circuit = CircuitFile.of(CircuitFile.Form.SEGMENTS, file);
        List<Position> marks = new ArrayList<>();
        circuit.forEach(cell -> {
            assertThat(cell.compartments().end(1, 0)).isEqualTo(3 * marks.size() + 2.5);
            marks.add(cell.position());
        });

        assertThat(marks).hasSize(4000);
        for (int id : new int[] {0, 2345, 3999}) {
            try (CellReader reader = circuit.open()) {
                reader.seek(marks.get(id));
                assertThat(reader.next()).isTrue();
                assertThat(reader.id()).isEqualTo(id);
                assertThat(reader.position()).isEqualTo(marks.get(id));
                assertThat(reader.compartments().start(0, 0)).isEqualTo(3 * id + 0.5);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,0,0,0,0,0 / 2,0,0,0,0,0 / 1,0,0,0,0,0 | line 4: duplicate id 1, first on line 2; keep a cell's lines together
            1,1,0,0,0,2 / 1,1,1,0,0,2 / 1,0,0,0,0,0 / 1,1,2,0,0,2 | line 5: section 1 of cell 1 already began on line 2
            1,0,0,0,0,0 / 1,3,0,0,0,2               | line 3: section 3 of cell 1 has one point
            1,0,0,nan,0,0                           | line 2: y is "nan", expected a number in µm
            1,0,0,1e13,0,0                          | line 2: y is "1e13", expected a number within
            -1,0,0,0,0,0                            | line 2: id is "-1", expected a whole number from 0
            1,0.5,0,0,0,0                           | line 2: section is "0.5"
            99999999999999999999,0,0,0,0,0          | line 2: id is "99999999999999999999", expected a whole number up to
            1,0,0,0,0,7                             | line 2: neurite_type is "7", expected 0 (soma)
            ,,                                      | has a header but no cells
            """)
    void aWrongFileIsRefusedWithItsLineAndCause(String lines, String message) throws IOException {
        Path file = file("s.csv", "id,section,x,y,z,neurite_type\r\n" + lines.replace(" / ", "\r\n"));

        assertRefused(() -> Inputs.segments(file), file, message);
    }
}
