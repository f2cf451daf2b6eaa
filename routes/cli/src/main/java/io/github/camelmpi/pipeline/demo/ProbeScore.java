package io.github.camelmpi.pipeline.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.LineSourceWeights;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import java.util.List;
import java.util.Objects;

/**
 * How many cells a probe can expect to record. A cell counts by the chance that its {@link Spike} stands out of the
 * noise on the best contact. That chance levels off at 1, so many cells nearby are worth more than one that is touched.
 */
public final class ProbeScore implements Task<Probe, Double> {

    /** The task property that says where the cells are. */
    static final String CELLS = "demo.cells";

    /** A spike of this many µV is detected half the time: four times the 10 µV noise of a typical recording. */
    private static final double THRESHOLD = 40;

    private List<Spike> spikes = List.of();

    @Override
    public void start(RankContext rank) throws JsonProcessingException {
        load(new ObjectMapper()
                .readValue(
                        Objects.requireNonNull(rank.properties().get(CELLS), "the task property " + CELLS),
                        CircuitFile.class));
    }

    static String property(CircuitFile cells) {
        return new ObjectMapper().valueToTree(cells).toString();
    }

    void load(CircuitFile cells) {
        spikes = cells.allCells(notice -> {}).stream().map(Spike::of).toList();
    }

    @Override
    public Double run(Probe probe, TaskContext context) {
        return score(probe);
    }

    double score(Probe probe) {
        LineSourceWeights kernel = new LineSourceWeights(probe.electrodes());
        double cells = 0;
        for (Spike spike : spikes) {
            double power = Math.pow(spike.amplitude(kernel, Probe.CONTACTS) / THRESHOLD, 2);
            cells += power / (1 + power);
        }
        return cells;
    }
}
