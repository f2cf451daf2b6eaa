package io.github.camelmpi.weights.discretise;

/**
 * How a template divides a cell.
 *
 * @param step a section of length L gets 1 + 2·floor(L / step) compartments
 */
public record CellRule(AxonRule axon, double step) {

    /** That of every template that has been seen. */
    public static final double USUAL_STEP = 40;

    /** What a refusal advises. */
    public static final String WAY_OUT =
            "Give --compartments REPORT.h5, a compartment report of all sections, to take the counts from the simulator";

    double compartments(double length) {
        return 1 + 2 * Math.floor(length / step);
    }
}
