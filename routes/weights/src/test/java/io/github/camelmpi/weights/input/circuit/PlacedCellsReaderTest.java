package io.github.camelmpi.weights.input.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.weights.Inputs;
import io.github.camelmpi.weights.input.InputTest;
import io.github.camelmpi.weights.input.Spelling;
import io.github.camelmpi.weights.input.morphology.MorphologyFile;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlacedCellsReaderTest extends InputTest {

    private static final String SWC = "1 1 10 0 0 5 -1 / 2 4 10 2.5 0 1 1 / 3 7 13 2.5 0 1 2";

    @ParameterizedTest
    @EnumSource
    void everySpellingOfATableGivesTheSameCells(Spelling spelling) throws IOException {
        file("pyramidé.swc", SWC);
        byte[] table = spelling.of("id,morphology,x,y,z\n5,pyramidé.swc,100.5,0,-1\n");

        List<Cell> cells = Inputs.cells(Files.write(folder.resolve("c.csv"), table));

        assertThat(cells).extracting(Cell::id).containsExactly(5L);
        assertThat(rows(cells.get(0).compartments()))
                .containsExactly(
                        "SOMA (100.5 0 -1) (100.5 0 -1)",
                        "APICAL (100.5 0 -1) (100.5 2.5 -1)",
                        "BASAL (100.5 2.5 -1) (103.5 2.5 -1)");
    }

    @ParameterizedTest
    @CsvSource({"'1,0,0,1', -2.5, 3, 0", "'0.5,0.5,0.5,0.5', 0, 3, 2.5", "'0,3,0,0', 3, -2.5, 0", "',,,', 3, 2.5, 0"})
    void aCellTurnsAboutItsSomaBeforeItMoves(String quaternion, double x, double y, double z) throws IOException {
        file("m.swc", SWC);
        Path cells = file("c.csv", "id,morphology,x,y,z,qw,qx,qy,qz / 1,m.swc,100,200,300," + quaternion);

        Point tip = Inputs.cells(cells).get(0).compartments().end(2);

        assertThat(tip.minus(new Point(100 + x, 200 + y, 300 + z)).length()).isLessThan(1e-12);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# a comment / 1\t1\t10\t0\t0\t5\t-1 # the soma /  /   2 4 10 2.5 0 1 1\r\n3 7 1.3e1 2.5 0 1 2 extra",
                "70 4 10 2.5 0 1 900 / 5 0 13 2.5 0 1 70 / 900 1 10 0 0 5 -1",
                "1 1 10 0 0 5 -1 / 4 1 10 -5 0 5 1 / 5 1 10 5 0 5 1 / 2 4 10 2.5 0 1 1 / 3 3 13 2.5 0 1 2",
                "1 1 10 0 0 0 -1 / 4 1 8 0 1 0 1 / 5 1 12 0 2 0 4 / 6 1 10 0 -3 0 5 / 2 4 10 2.5 0 1 1 / 3 3 13 2.5 0 1 2",
                "id type x y z radius parent / 1.0 1.0 10 0 0 5 0 / 2.0 4.0 10 2.5 0 1 1.0 / 3 3 13 2.5 0 1 2",
                "1;1;10;0;0;5;-1 / 2;4;10;2,5;0;1;1 / 3;3;13;2,5;0;1;2",
                "1, 1, 10, 0, 0, 5, -1 / 2,4,10,2.5,0,1,1 / 3,3,13,2.5,0,1,2"
            })
    void everyFormOfAMorphologyGivesTheSameRows(String swc) throws IOException {
        assertThat(rows(new MorphologyFile(file("m.swc", swc), "").pointByPoint()))
                .containsExactly("SOMA (0 0 0) (0 0 0)", "APICAL (0 0 0) (0 2.5 0)", "BASAL (0 2.5 0) (3 2.5 0)");
    }

    @Test
    void aNeuriteWithoutAParentStartsAtItsFirstPoint() throws IOException {
        assertThat(rows(new MorphologyFile(file("m.swc", "1 1 0 0 0 5 -1 / 2 2 1 0 0 1 -1 / 3 2 2 0 0 1 2"), "")
                        .pointByPoint()))
                .containsExactly("SOMA (0 0 0) (0 0 0)", "AXON (1 0 0) (2 0 0)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 1 0 0 0 1 -1 / 2 3 0 0 0 1 9                  | line 2: the parent of point 2, 9, is missing
            1 1 0 0 0 1 -1 / 2 3 0 0 0 1 3 / 3 3 0 0 0 1 2  | line 2: point 2 is its own ancestor: the parents form a cycle
            1 1 0 0 0 1 1                                   | line 1: point 1 is its own ancestor
            1 3 0 0 0 1 -1 / 2 3 0 0 0 1 1                  | line 1: no soma
            1 1 0 0 0 1 -1 / 1 3 0 0 0 1 1                  | line 2: duplicate id 1, first on line 1
            1 1 0 NaN 0 1 -1                                | line 1: y is "NaN"
            1 1 0 0 0 1 -1 / 2.5 3 0 0 0 1 1                | line 2: id is "2.5", expected a whole number
            1 1 0 0 0 1 -1 / 2 3 0 0 0                      | line 2: 5 values, expected 7
            """)
    void aWrongMorphologyIsRefusedWithItsLineAndCause(String swc, String message) throws IOException {
        Path file = file("m.swc", swc);

        assertRefused(() -> Inputs.cells(file("c.csv", "id,morphology,x,y,z / 1,m.swc,0,0,0")), file, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,morphology,x,y,z / 1,m.swc,0,0,0 / 1,m.swc,5,0,0     | line 3: duplicate id 1, first on line 2
            id,morphology,x,y,z / 1,absent.swc,0,0,0                | line 2: the morphology
            id,morphology,x,y,z / 1,,0,0,0                          | line 2: morphology is empty
            id,morphology,x,y,z,qw / 1,m.swc,0,0,0,1                | line 1: a rotation needs all four
            id,morphology,x,y,z,qw,qx,qy,qz / 1,m.swc,0,0,0,1,,0,0  | line 2: qx is empty
            id,morphology,x,y,z,qw,qx,qy,qz / 1,m.swc,0,0,0,0,0,0,0 | line 2: the quaternion has length 0.0
            id,section,x,y,z / 1,0,0,0,0                            | line 1: no column morphology
            """)
    void aWrongTableIsRefusedWithItsLineAndCause(String table, String message) throws IOException {
        file("m.swc", SWC);
        Path file = file("c.csv", table);

        assertRefused(() -> Inputs.cells(file), file, message);
    }
}
