package io.github.camelmpi.bench.solvers;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Problems of other kinds than the reference ones: rugged, badly scaled, noisy, stepped, discrete, high-dimensional
 * and partly failing. No optimum lies in the middle of its space.
 */
final class VariedProblems {

    private VariedProblems() {}

    static List<Problem> all() {
        SearchSpace.Builder lattice = SearchSpace.builder();
        SearchSpace.Builder switches = SearchSpace.builder();
        IntStream.range(0, 6).forEach(axis -> lattice.uniformInt("x" + axis, 0, 20));
        IntStream.range(0, 8).forEach(axis -> switches.categorical("x" + axis, 0, 1, 2, 3));
        return List.of(
                Problem.inCube("goldstein2", 80, 2, -2, 2, x -> goldsteinPrice(x[0], x[1])),
                Problem.inCube("styblinski5", 150, 5, -5, 5, VariedProblems::styblinskiTang),
                Problem.inCube("levy10", 200, 10, -10, 6, VariedProblems::levy),
                Problem.inCube("rastrigin4", 200, 4, -3, 7, VariedProblems::rastrigin),
                Problem.inCube("griewank6", 150, 6, -200, 600, VariedProblems::griewank),
                Problem.inCube("ridge6", 150, 6, 0, 1, VariedProblems::ridge),
                Problem.inCube("kinks5", 100, 5, 0, 1, x -> sum(5, i -> (i + 1) * Math.abs(offset(x, i)))),
                Problem.inCube("steps5", 100, 5, 0, 1, x -> sum(5, i -> Math.floor(12 * Math.abs(offset(x, i))))),
                Problem.inCube("noisy4", 100, 4, 0, 1, x -> 4 * bowl(x)).withNoise(0.1),
                Problem.inCube("sparse30", 150, 30, 0, 1, x -> sum(30, i -> Math.pow(0.6, i) * square(offset(x, i)))),
                Problem.inCube("bowl20", 200, 20, 0, 1, x -> Math.log1p(10 * bowl(x))),
                Problem.inCube("cliff4", 100, 4, 0, 1, x -> x[0] + x[1] > 1 ? Double.NaN : bowl(x)),
                new Problem("lattice6", 100, lattice.build(), VariedProblems::lattice),
                new Problem("switches8", 100, switches.build(), VariedProblems::switches));
    }

    /** The distance from an optimum that lies somewhere else on each axis, between 0.15 and 0.85. */
    private static double offset(double[] x, int axis) {
        return x[axis] - (0.15 + 0.7 * ((0.2 + 0.618 * axis) % 1));
    }

    private static double bowl(double[] x) {
        return sum(x.length, i -> square(offset(x, i)));
    }

    /** A narrow valley that follows no axis. */
    private static double ridge(double[] x) {
        return sum(x.length, i -> Math.pow(4, i) * square(sum(i + 1, j -> offset(x, j))));
    }

    private static double goldsteinPrice(double x, double y) {
        double first = 1 + square(x + y + 1) * (19 - 14 * x + 3 * x * x - 14 * y + 6 * x * y + 3 * y * y);
        double second = 30 + square(2 * x - 3 * y) * (18 - 32 * x + 12 * x * x + 48 * y - 36 * x * y + 27 * y * y);
        return first * second - 3;
    }

    private static double styblinskiTang(double[] x) {
        return sum(x.length, i -> (Math.pow(x[i], 4) - 16 * x[i] * x[i] + 5 * x[i]) / 2 + 39.16616570377142);
    }

    private static double levy(double[] x) {
        double[] w = Arrays.stream(x).map(v -> 1 + (v - 1) / 4).toArray();
        int last = w.length - 1;
        return square(Math.sin(Math.PI * w[0]))
                + sum(last, i -> square(w[i] - 1) * (1 + 10 * square(Math.sin(Math.PI * w[i] + 1))))
                + square(w[last] - 1) * (1 + square(Math.sin(2 * Math.PI * w[last])));
    }

    private static double rastrigin(double[] x) {
        return sum(x.length, i -> 10 + x[i] * x[i] - 10 * Math.cos(2 * Math.PI * x[i]));
    }

    private static double griewank(double[] x) {
        double product = 1;
        for (int i = 0; i < x.length; i++) {
            product *= Math.cos(x[i] / Math.sqrt(i + 1));
        }
        return 1 + sum(x.length, i -> x[i] * x[i] / 4000) - product;
    }

    private static double lattice(Point point) {
        double[] x = Problem.numbers(point);
        IntToDoubleFunction offset = i -> x[i] - (3 + 7 * i) % 19;
        return sum(6, i -> Math.pow(Math.abs(offset.applyAsDouble(i) + 0.5 * offset.applyAsDouble((i + 1) % 6)), 1.5));
    }

    /** Each wrong choice has its own cost, and two wrong neighbours cost extra. */
    private static double switches(Point point) {
        double[] x = Problem.numbers(point);
        IntToDoubleFunction cost = i -> (3 * x[i] + i) % 4 * (1 + i % 3);
        return sum(8, cost) + sum(7, i -> Math.min(cost.applyAsDouble(i), cost.applyAsDouble(i + 1)));
    }

    private static double sum(int terms, IntToDoubleFunction term) {
        return IntStream.range(0, terms).mapToDouble(term).sum();
    }

    private static double square(double value) {
        return value * value;
    }
}
