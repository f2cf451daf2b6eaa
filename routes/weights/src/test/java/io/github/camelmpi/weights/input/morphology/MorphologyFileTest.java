package io.github.camelmpi.weights.input.morphology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.discretise.CellRule;
import io.github.camelmpi.weights.discretise.Discretiser;
import io.github.camelmpi.weights.discretise.DividedCell;
import io.github.camelmpi.weights.input.Mutations;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MorphologyFileTest {

    private static final String ASC = """
            ; one dendrite that forks, and an axon
            (ImageCoords)
            ("pia" (Closed) (0 900 0 1) (50 900 0 1))
            ("CellBody" (Color RGB (1, 2, 3)) (CellBody) (5 0 0 1) (0 5 0 1) (-5 0 0 1) (0 -5 0 1))
            ( (Color Red) (Dendrite)
              (0 5 0 2 S1) <(9 9 9 1)> (0 45 0 2)
              ( (30 45 0 1) (Cross (Name "a (b") (7 7 7 1)) Normal | (0 45 0 1) (-30 45 0 1) Incomplete | )
            )
            ( (Axon) (0 -5 0 1) (0 -105 0 1) )
            """;
    private static final String SWC = """
            1 1 0 0 0 5 -1
            2 3 0 5 0 1 1
            3 3 0 45 0 1 2
            4 3 30 45 0 1 3
            5 3 -30 45 0 1 3
            6 2 0 -5 0 1 1
            7 2 0 -105 0 1 6
            """;
    private static final double[] POINTS = {
        5, 0, 0, 1, 0, 5, 0, 1, -5, 0, 0, 1, 0, -5, 0, 1, 0, 5, 0, 2, 0, 45, 0, 2, 0, 45, 0, 1, 30, 45, 0, 1, -30, 45,
        0, 1, 0, -5, 0, 1, 0, -105, 0, 1
    };
    private static final long[] STRUCTURE = {0, 1, -1, 4, 3, 0, 6, 3, 1, 8, 3, 1, 9, 2, 0};
    private static final CellRule DELETED = new CellRule(AxonRule.DELETED, 40);

    @TempDir
    Path folder;

    private MorphologyFile file(String name, String text) throws IOException {
        return new MorphologyFile(Files.writeString(folder.resolve(name), text), "");
    }

    private static String counts(DividedCell cell) {
        return cell.parts().stream()
                .map(part -> part.id() + ":" + part.compartments())
                .collect(Collectors.joining(" "));
    }

    private static List<Point> ends(Compartments cell) {
        return IntStream.range(0, cell.size())
                .boxed()
                .flatMap(i -> Stream.of(cell.start(i), cell.end(i)))
                .toList();
    }

    @Test
    void oneCellInThreeFormatsGivesTheSameCompartments() throws IOException {
        DividedCell asc =
                new Discretiser(file("a.ASC", ASC.replace("\n", "\r\n")).read()).byRule(DELETED);

        assertThat(counts(asc)).isEqualTo("0:1 1:1 2:1 3:3 4:1 5:1");
        assertThat(asc.parts().get(2).ends().get(1).y()).isCloseTo(-60, within(1e-9));
        assertThat(new Discretiser(file("a.swc", SWC).read()).byRule(DELETED)).isEqualTo(asc);
        assertThat(new Discretiser(H5MorphologyReader.of("a.h5", POINTS, STRUCTURE)).byRule(DELETED))
                .isEqualTo(asc);
        assertThat(ends(file("a.asc", ASC).pointByPoint()))
                .isEqualTo(ends(file("a.swc", SWC).pointByPoint()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            (0 45 0 2)      # (0 45,5 0 2)         # line 6: a point's value is "45,5"
            (0 45 0 2)      # (0 nan 0 2)          # line 6: a point's value is "nan"
            (0 45 0 2)      # 0 45 0 2)            # line 6: "0" is out of place
            Incomplete | )  # Incomplete |         # line 9: the branch goes on after its children
            (0 -105 0 1) )  # (0 -105 0 1)         # ends inside the list that begins on line 9
            (Dendrite)      # (Dendrit)            # line 5: this tree has none of the tags
            (CellBody)      # (Closed)             # no soma
            (5 0 0 1)       # (36.2 0 0 1)         # too close to call between 1 and 3
            (-30 45 0 1)    # (0 45 0 1)           # line 7: this section has no length
            (0 45 0 2)      # (0 1e11 0 2)         # more than the limit
            """)
    void whatIsWrongOrInDoubtIsRefused(String right, String wrong, String message) throws IOException {
        MorphologyFile damaged = file("a.asc", ASC.replace(right, wrong));

        assertThatThrownBy(() -> new Discretiser(damaged.read()).byRule(DELETED))
                .hasMessageContainingAll("a.asc", message);
    }

    /** Each case is SWC with ; for a line break, and the number of points in each section. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # On the first, a middle and the last point of a chain
            1 1 0 0 0 1 -1;2 1 1 0 0 1 1;3 1 2 0 0 1 2;4 3 0 1 0 1 1;5 3 0 2 0 1 4;6 3 1 1 0 1 2;7 3 1 2 0 1 6;8 3 2 1 0 1 3;9 3 2 2 0 1 8 | 3 2 3
            # On NeuroMorpho's three points, with a fork at the neurite's first point
            1 1 0 0 0 1 -1;2 1 1 0 0 1 1;3 1 -1 0 0 1 1;4 3 0 1 0 1 1;5 3 0 2 0 1 4;6 3 0 3 0 1 5;7 3 1 2 0 1 4 | 3 2
            # An only child that does not follow its parent
            1 1 0 0 0 1 -1;2 3 0 1 0 1 1;3 3 0 2 0 1 2;4 3 1 0 0 1 1;5 3 0 3 0 1 3 | 2 2 2
            """)
    void swcHasTheSectionsOfNeuronsImporter(String swc, String points) throws IOException {
        assertThat(file("a.swc", swc.replace(';', '\n')).read().sections())
                .map(section -> "" + section.points().size())
                .containsExactly(points.split(" "));
    }

    @Test
    void aReportGivesTheCountsInTheOrderOfItsIdsOrIsRefused() throws IOException {
        Discretiser cell = new Discretiser(
                file("a.swc", SWC + "8 2 9 -110 0 1 7\n9 2 -9 -110 0 1 7\n").read());

        DividedCell stubs = cell.byReport(new TreeMap<>(Map.of(0, 3, 1, 2, 2, 2, 4, 7, 5, 1, 6, 1, 99, 4)), "c");

        assertThat(counts(stubs)).isEqualTo("0:3 1:2 2:2 4:7 5:1 6:1 99:4");
        assertThat(stubs.parts().get(6).type()).isEqualTo(NeuriteType.MYELIN);
        assertThatThrownBy(() -> cell.byReport(new TreeMap<>(Map.of(0, 1, 1, 1, 2, 1, 3, 1, 4, 3, 5, 1, 6, 1)), "c"))
                .hasMessageContaining("or two stubs and myelin");
        assertThatThrownBy(() -> cell.byReport(new TreeMap<>(Map.of(0, 1, 1, 1, 2, 1, 4, 1, 5, 1, 6, 1)), "c"))
                .hasMessageContaining("one compartment in each section");
        assertThatThrownBy(() -> cell.byReport(new TreeMap<>(Map.of(0, 1)), "c"))
                .hasMessageContaining("all sections");
        assertThatThrownBy(() -> cell.byReport(new TreeMap<>(Map.of(0, 1, 1, 1, 2, 1, 4, 1, 6, 1, 7, 1)), "c"))
                .hasMessageContaining("does not fit");
    }

    @Test
    void aReportMayKeepAnAxonOfOneSectionOrReplaceIt() throws IOException {
        Discretiser cell = new Discretiser(file("a.swc", SWC).read());

        assertThat(cell.byReport(new TreeMap<>(Map.of(0, 1, 1, 1, 2, 3, 3, 1, 4, 1)), "c")
                        .parts()
                        .get(1)
                        .ends())
                .endsWith(new Point(0, -105, 0));
        assertThat(cell.byReport(new TreeMap<>(Map.of(0, 1, 1, 1, 2, 1, 3, 3, 4, 1, 5, 1)), "c"))
                .isEqualTo(cell.byRule(DELETED));
    }

    @Property(seed = "1", tries = 2000)
    void damagedTextIsReadOrRefused(@ForAll long seed, @ForAll boolean asc) throws IOException {
        Mutations.readOrRefused(
                asc ? ASC : SWC,
                seed,
                asc ? ".asc" : ".swc",
                file -> assertThat(new Discretiser(new MorphologyFile(file, "").read())
                                .byRule(DELETED)
                                .rows())
                        .isPositive());
    }

    @Property(seed = "1")
    void damagedTablesAreReadOrRefused(@ForAll @IntRange(max = 14) int place, @ForAll long value) {
        long[] structure = STRUCTURE.clone();
        structure[place] = value % 3 == 0 ? value : value % 13;

        Throwable refusal =
                catchThrowable(() -> new Discretiser(H5MorphologyReader.of("a.h5", POINTS, structure)).byRule(DELETED));

        assertThat(Optional.ofNullable(refusal).stream())
                .allMatch(thrown -> thrown instanceof InvalidInputException
                        && thrown.getMessage().startsWith("a.h5"));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void theFormsOfRealFilesAreRead() {
        Path data = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"));
        Function<String, MorphologyFile> real =
                name -> new MorphologyFile(data.resolve("morphology-formats/" + name), "");

        for (String same : List.of(
                "simple.asc",
                "simple.h5",
                "simple-with-font.asc",
                "simple-with-image-coord.asc",
                "sections-block.asc")) {
            assertThat(ends(real.apply(same).pointByPoint()))
                    .as(same)
                    .isEqualTo(ends(real.apply("simple.swc").pointByPoint()));
        }
        Map.of(
                        "spine.asc",
                        1,
                        "pia.asc",
                        1,
                        "nested_single_children.asc",
                        4,
                        "marker-with-string.asc",
                        0,
                        "circle_contour.asc",
                        1,
                        "Neuron.h5",
                        84,
                        "reversed_NRN_neurite_order.h5",
                        2)
                .forEach((name, sections) ->
                        assertThat(real.apply(name).read().sections()).as(name).hasSize(sections));
        for (String none : List.of("Neuron-no-soma.h5", "annotations.asc", "markers.asc")) {
            assertThatThrownBy(real.apply(none)::read).hasMessageContaining("no soma");
        }
        assertThat(counts(new Discretiser(new MorphologyFile(data.resolve("circuits/small.asc"), "").read())
                        .byRule(DELETED)))
                .isEqualTo("0:3 1:1 2:1 4:1 5:1 6:3 7:3 8:5 9:3");
    }
}
