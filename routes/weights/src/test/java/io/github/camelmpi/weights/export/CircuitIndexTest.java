package io.github.camelmpi.weights.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.weights.export.CircuitIndex.CellRange;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CircuitIndexTest {

    @Property(tries = 100, seed = "1")
    void rangesCoverTheCellsInOrderAndAreBalancedToWithinOneCell(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 200) Integer> sizes,
            @ForAll @IntRange(min = 1, max = 12) int ranks)
            throws IOException {
        CircuitIndex index = index(sizes, List.of());

        List<CellRange> ranges = index.ranges(ranks);

        assertThat(ranges).hasSize(ranks);
        assertThat(ranges.stream()
                        .flatMapToLong(range -> Arrays.stream(range.ids()))
                        .toArray())
                .containsExactly(LongStream.range(0, sizes.size()).toArray());
        for (CellRange range : ranges) {
            assertThat(range.rows())
                    .isEqualTo(Arrays.stream(range.ids())
                            .map(id -> sizes.get((int) id))
                            .sum());
            assertThat(Math.abs(range.rows() - (double) index.rows() / ranks))
                    .isLessThanOrEqualTo(Collections.max(sizes));
        }
    }

    @Test
    void electrodesAreRemoteOnlyIfNoneThatIsPlacedInTheTissueIsNear() throws IOException {
        Electrode far = Electrode.of("far", new Point(3000, 4000, 0));
        Electrode near = Electrode.of("near", new Point(300, 0, 0));
        Electrode scalp = Electrode.of("scalp", new Point(9000, 0, 0), ElectrodeType.RECIPROCITY);

        assertThat(index(List.of(1), List.of(far, scalp)).distanceIfFar()).hasValue(5000);
        assertThat(index(List.of(1), List.of(far, near)).distanceIfFar()).isEmpty();
        assertThat(index(List.of(1), List.of(scalp)).distanceIfFar()).isEmpty();
    }

    private static CircuitIndex index(List<Integer> sizes, List<Electrode> electrodes) throws IOException {
        StringBuilder csv = new StringBuilder("id,section,x,y,z\n");
        for (int id = 0; id < sizes.size(); id++) {
            csv.append((id + ",0,0,0,0\n").repeat(sizes.get(id)));
        }
        Path file = Files.writeString(Files.createTempFile("segments", ".csv"), csv);
        try {
            return new CircuitIndex(CircuitFile.of(CircuitFile.Form.SEGMENTS, file), electrodes);
        } finally {
            Files.delete(file);
        }
    }
}
