package io.github.camelmpi.pipeline.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.weights.LineSourceWeights;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeScoreTest {

    @Test
    void aSomaWithOneShortDendriteSpikesAsASinkAndASource() {
        Compartments parts = new Compartments();
        parts.add(Point.ORIGIN, Point.ORIGIN, NeuriteType.SOMA);
        parts.add(new Point(0, 99.5, 0), new Point(0, 100.5, 0), NeuriteType.BASAL);
        LineSourceWeights below = new LineSourceWeights(List.of(Electrode.of("e", new Point(0, -50, 0))));
        double microvolts = 1000 * 10 / (4 * Math.PI * 0.277) * (1.0 / 50 - 1.0 / 150);
        assertThat(Spike.of(new Cell(0, parts)).amplitude(below, 1)).isCloseTo(microvolts, within(1e-3));
    }

    @Test
    void aProbeAlongTheColumnRecordsMoreThanOneAcrossItOrFarAway(@TempDir Path folder) throws IOException {
        ProbeScore score = new ProbeScore();
        score.load(CircuitFile.of(CircuitFile.Form.CELLS, ExampleCircuit.write(folder)));
        double along = score.score(new Probe(0, 0, 0, 19, -11));
        assertThat(along).isBetween(1.5 * score.score(new Probe(0, 0, 0, -45, 45)), (double) ExampleCircuit.CELLS);
        assertThat(score.score(new Probe(5000, 0, 0, 19, -11))).isLessThan(0.001);
    }
}
