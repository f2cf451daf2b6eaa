package io.github.camelmpi.sweep.search.gp;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How little a trial at a point promises: a sum of negative logarithms, of its expected improvement and of its chance to
 * meet each constraint, plus a barrier where trials fail.
 *
 * @param kernel that of the first objective
 */
record Acquisition(
        List<Lbfgs.Smooth> terms,
        CovarianceKernel kernel,
        @Nullable FeasibilityModel feasibility) implements Lbfgs.Smooth {

    /** An empty gradient is not computed. */
    @Override
    public double evaluate(double[] x, double[] gradient) {
        double sum = 0;
        double[] part = new double[gradient.length];
        Arrays.fill(gradient, 0);
        for (Lbfgs.Smooth term : terms) {
            sum += term.evaluate(x, part);
            Arrays.setAll(gradient, axis -> gradient[axis] + part[axis]);
        }
        return sum + (feasibility == null ? 0 : feasibility.barrier(x, gradient));
    }
}
