package io.github.camelmpi.sweep.search.gp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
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
            assertGradient(new Acquisition(process(shape, LOGS, points), incumbent, null), CUBE.sample(random), 2);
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
