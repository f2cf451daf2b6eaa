package io.github.camelmpi.bench.solvers;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Arrays;
import java.util.List;

/** The five problems on which the solvers are compared with Optuna's. The peer script defines the same. */
final class ReferenceProblems {

    private static final double[] HARTMANN_DEPTHS = {1, 1.2, 3, 3.2};
    private static final double[][] HARTMANN_WIDTHS = {
        {10, 3, 17, 3.5, 1.7, 8}, {0.05, 10, 17, 0.1, 8, 14}, {3, 3.5, 1.7, 10, 17, 8}, {17, 8, 0.05, 10, 0.1, 14}
    };
    private static final double[][] HARTMANN_CENTRES = {
        {0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886},
        {0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991},
        {0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650},
        {0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381}
    };
    private static final List<String> OPTIMISERS = List.of("sgd", "adam", "rmsprop", "adagrad");
    private static final double[] OPTIMISER_CENTRES = {-1, -3, -4, -2};
    private static final double[] OPTIMISER_PENALTIES = {0.3, 0, 0.15, 0.6};

    private ReferenceProblems() {}

    static List<Problem> all() {
        SearchSpace plane =
                SearchSpace.builder().uniform("x0", -5, 10).uniform("x1", 0, 15).build();
        SearchSpace training = SearchSpace.builder()
                .logUniform("lr", 1e-5, 1)
                .logUniform("l2", 1e-8, 0.1)
                .uniformInt("layers", 1, 12)
                .categorical("optimiser", OPTIMISERS)
                .build();
        return List.of(
                new Problem("branin", 100, plane, point -> branin(point.number("x0"), point.number("x1"))),
                Problem.inCube("hartmann6", 200, 6, 0, 1, ReferenceProblems::hartmann),
                Problem.inCube("rosenbrock4", 200, 4, -2.048, 2.048, ReferenceProblems::rosenbrock),
                Problem.inCube("ackley8", 200, 8, -15, 30, ReferenceProblems::ackley),
                new Problem("mixed", 100, training, ReferenceProblems::mixed));
    }

    private static double branin(double x, double y) {
        double valley = y - 5.1 / (4 * Math.PI * Math.PI) * x * x + 5 / Math.PI * x - 6;
        return valley * valley + 10 * (1 - 1 / (8 * Math.PI)) * (Math.cos(x) + 1);
    }

    private static double hartmann(double[] x) {
        double regret = 3.322368011415515;
        for (int well = 0; well < HARTMANN_DEPTHS.length; well++) {
            double exponent = 0;
            for (int axis = 0; axis < x.length; axis++) {
                exponent += HARTMANN_WIDTHS[well][axis] * Math.pow(x[axis] - HARTMANN_CENTRES[well][axis], 2);
            }
            regret -= HARTMANN_DEPTHS[well] * Math.exp(-exponent);
        }
        return regret;
    }

    private static double rosenbrock(double[] x) {
        double sum = 0;
        for (int axis = 0; axis < x.length - 1; axis++) {
            sum += 100 * Math.pow(x[axis + 1] - x[axis] * x[axis], 2) + Math.pow(1 - x[axis], 2);
        }
        return sum;
    }

    private static double ackley(double[] x) {
        double squares = Arrays.stream(x).map(v -> v * v).sum() / x.length;
        double ripples = Arrays.stream(x).map(v -> Math.cos(2 * Math.PI * v)).sum() / x.length;
        return 20 + Math.E - 20 * Math.exp(-0.2 * Math.sqrt(squares)) - Math.exp(ripples);
    }

    private static double mixed(Point point) {
        int optimiser = OPTIMISERS.indexOf((String) point.get("optimiser"));
        return OPTIMISER_PENALTIES[optimiser]
                + Math.pow(Math.log10(point.number("lr")) - OPTIMISER_CENTRES[optimiser], 2)
                + 0.1 * Math.pow(Math.log10(point.number("l2")) + 6, 2)
                + 0.05 * Math.pow(point.number("layers") - 9, 2);
    }
}
