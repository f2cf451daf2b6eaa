package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.model.Compartments;

/** The potential of each compartment's current at its midpoint: a line source of no length. */
record PointSources(LineSources lines) implements WeightKernel {

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        lines.weighMidpoint(cell, compartment, row);
    }

    @Override
    public long clamped() {
        return lines.clamped();
    }
}
