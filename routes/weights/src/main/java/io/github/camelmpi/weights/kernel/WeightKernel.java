package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.model.Compartments;

/** Computes weights for a fixed list of electrodes, a row at a time. One thread uses it. */
public interface WeightKernel {

    /** Called before the rows of each cell. */
    default void begin(Compartments cell) {}

    /** Puts a compartment's weight for each electrode, in mV/nA, at the start of the row. */
    void weigh(Compartments cell, int compartment, double[] row);
}
