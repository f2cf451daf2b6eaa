package io.github.camelmpi.weights;

import io.github.camelmpi.weights.kernel.LineSources;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import java.util.List;

/**
 * The line-source weights that an export writes, for tasks of your own, such as one that scores a probe. Every electrode
 * counts as a line source, whatever its type. One thread uses an instance.
 */
public final class LineSourceWeights {

    private final LineSources kernel;

    /** With the export's default conductivity and minimum distance. */
    public LineSourceWeights(List<Electrode> electrodes) {
        this(electrodes, LineSources.DEFAULT_SIGMA, LineSources.DEFAULT_MIN_DISTANCE);
    }

    /**
     * With a conductivity and a minimum distance.
     *
     * @param sigma in S/m, for electrodes without their own
     * @param minDistance in µm; an electrode closer to a compartment counts as being this far from its axis
     */
    public LineSourceWeights(List<Electrode> electrodes, double sigma, double minDistance) {
        kernel = new LineSources(electrodes, sigma, minDistance);
    }

    /** Puts a compartment's weight for each electrode, in mV/nA, at the start of the row. */
    public void weigh(Compartments cell, int compartment, double[] row) {
        kernel.weigh(cell, compartment, row);
    }
}
