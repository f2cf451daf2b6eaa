package io.github.camelmpi.sweep.search.gp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GaussianProcessTest {

    private static final UnitCube CUBE = new UnitCube(SearchSpace.builder()
            .uniform("x", 0, 1)
            .uniform("y", 0, 1)
            .bool("b")
            .build());
    private static final double[] LOGS = {-1, -0.5, 0.3, -4};

    private final Random random = new Random(1);
    private final double[][] points =
            Stream.generate(() -> CUBE.sample(random)).limit(12).toArray(double[][]::new);
    private final double[] values = Arrays.stream(points)
            .mapToDouble(x -> Math.sin(5 * x[0]) + x[1] * x[2])
            .toArray();

    @ParameterizedTest
    @EnumSource
    void theGradientsAgreeWithDifferences(CovarianceKernel.Shape shape) {
        assertGradient((logs, gradient) -> process(shape, logs, points).misfit(gradient), LOGS, 4);
        for (double incumbent : new double[] {0, -20}) {
            GaussianProcess process = process(shape, LOGS, points);
            assertGradient(new ExpectedImprovement(process, incumbent), CUBE.sample(random), 2);
            assertGradient(new ConstraintModel(process, incumbent), CUBE.sample(random), 2);
        }
    }

    @Test
    void theExpectedGainInHypervolumeAgreesWithSampling() {
        List<HypervolumeImprovement.Objective> objectives = new ArrayList<>();
        List<double[]> columns = List.of(
                values,
                Arrays.stream(points).mapToDouble(x -> x[0]).toArray(),
                Arrays.stream(points).mapToDouble(x -> -x[1]).toArray());
        for (double[] column : columns) {
            LossWarp.Warped warp = LossWarp.NONE.apply(column);
            CovarianceKernel kernel = new CovarianceKernel(CovarianceKernel.Shape.MATERN, new double[] {-2, -2, 0, -9});
            objectives.add(new HypervolumeImprovement.Objective(
                    GaussianProcess.of(CUBE, kernel, points, warp.values()).orElseThrow(), warp));
        }
        // Its reference point is 1.1 on every axis.
        List<List<Double>> front = List.of(List.of(0.0, 1.0, 0.0), List.of(1.0, 0.0, 1.0), List.of(0.5, 0.5, 0.5));
        HypervolumeImprovement gain = new HypervolumeImprovement(objectives, front);
        double[] x = CUBE.sample(random);
        List<GaussianProcess.Prediction> predictions =
                objectives.stream().map(each -> each.process().at(x, false)).toList();

        double sum = 0;
        int draws = 400_000;
        for (int draw = 0; draw < draws; draw++) {
            double volume = 1;
            double[] probe = new double[3];
            for (int i = 0; i < 3; i++) {
                double warped = predictions.get(i).mean() + predictions.get(i).deviation() * random.nextGaussian();
                double edge = Math.max(0, 1.1 - objectives.get(i).warp().back().applyAsDouble(warped));
                probe[i] = 1.1 - edge * random.nextDouble();
                volume *= edge;
            }
            sum += front.stream().anyMatch(member -> IntStream.range(0, 3).allMatch(i -> member.get(i) <= probe[i]))
                    ? 0
                    : volume;
        }
        assertThat(-gain.evaluate(x, new double[0])).isCloseTo(Math.log(sum / draws), within(0.02));
        assertGradient(gain, x, 2);
    }

    @ParameterizedTest
    @EnumSource
    void aWarpCanBeRepeatedAndUndone(LossWarp warp) {
        LossWarp.Warped warped = warp.apply(values);
        assertThat(Arrays.stream(values).map(warped.forth()).toArray()).containsExactly(warped.values(), within(1e-9));
        for (double loss : new double[] {-9, 0.1, 9}) {
            assertThat(warped.back().applyAsDouble(warped.forth().applyAsDouble(loss)))
                    .isCloseTo(loss, within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPointInFlightLeavesTheMeanAndTakesTheDoubt(CovarianceKernel.Shape shape) {
        double[] far = {2, 2, 0.25};
        double[][] withPending = Arrays.copyOf(points, points.length + 1);
        withPending[points.length] = far;
        GaussianProcess.Prediction before = process(shape, LOGS, points).at(far, false);
        GaussianProcess.Prediction after = process(shape, LOGS, withPending).at(far, false);
        assertThat(after.mean()).isCloseTo(before.mean(), within(1e-9));
        assertThat(after.deviation()).isLessThan(before.deviation() / 5);
    }

    private GaussianProcess process(CovarianceKernel.Shape shape, double[] logs, double[][] at) {
        return GaussianProcess.of(CUBE, new CovarianceKernel(shape, logs), at, values)
                .orElseThrow();
    }

    private static void assertGradient(Lbfgs.Smooth f, double[] x, int axes) {
        double[] gradient = new double[x.length];
        double value = f.evaluate(x, gradient);
        for (int axis = 0; axis < axes; axis++) {
            double[] moved = x.clone();
            moved[axis] += 1e-7;
            double difference = (f.evaluate(moved, new double[x.length]) - value) / 1e-7;
            assertThat(gradient[axis]).isCloseTo(difference, within(1e-3 * (1 + Math.abs(difference))));
        }
    }
}
