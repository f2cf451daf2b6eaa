package io.github.camelmpi.sweep.search;

import static io.github.camelmpi.sweep.search.SimulatedSearch.bowl;
import static io.github.camelmpi.sweep.search.SimulatedSearch.run;
import static io.github.camelmpi.sweep.search.SimulatedSearch.search;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every solver that samples, a user's included. */
@ParameterizedClass
@ValueSource(strings = {"random", "quasirandom", "tpe", "pso", "cmaes", "gp", "auto", "stubborn"})
class SolverContractTest {

    private static final SearchSpace EVERY_KIND = SearchSpace.builder()
            .categorical("optimiser", "sgd", "adam", "lion")
            .uniform("momentum", -1, 1)
            .logUniform("lr", 1e-5, 1)
            .normal("dropout", 0, 0.5)
            .uniformInt("layers", 1, 12)
            .logUniformInt("batch", 1, 4096)
            .normalInt("width", 8, 64)
            .uniform("fixed", 3, 3)
            .bool("bias")
            .build();
    private static final ToDoubleFunction<Point> LOSS = bowl(EVERY_KIND, 0.3);

    @Parameter
    String solver;

    @Test
    void theSeedAloneDecidesTheSweep() {
        List<Point> points = run(search(solver, EVERY_KIND, 1, 40), 40, 1, LOSS);
        assertThat(points)
                .hasSize(40)
                .allSatisfy(
                        point -> assertThat(EVERY_KIND.point(point.values())).isEqualTo(point));
        assertThat(run(search(solver, EVERY_KIND, 1, 40), 40, 1, LOSS)).isEqualTo(points);
        assertThat(run(search(solver, EVERY_KIND, 2, 40), 40, 1, LOSS)).isNotEqualTo(points);
    }

    @Test
    void aDiscreteSpaceIsTriedOnceThroughAndThenEnds() {
        List<SearchSpace> spaces = List.of(
                SearchSpace.builder()
                        .uniformInt("a", 1, 8)
                        .logUniformInt("b", 1, 8)
                        .build(),
                SearchSpace.builder()
                        .categorical("a", "p", "q", "r", "s")
                        .bool("b")
                        .bool("c")
                        .build(),
                SearchSpace.builder().normalInt("a", 0, 30).build(),
                SearchSpace.builder()
                        .uniform("a", 2, 2)
                        .categorical("b", "only")
                        .build());
        for (SearchSpace space : spaces) {
            for (int inFlight : new int[] {1, 8, 100}) {
                assertThat(run(search(solver, space, 1, 100), 100, inFlight, bowl(space, 0.3)))
                        .hasSize((int) space.size())
                        .doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void aResumedSweepRepeatsNeitherFinishedNorInterruptedPoints() {
        for (int before : new int[] {3, 30}) {
            List<Point> earlier = run(search(solver, EVERY_KIND, 1, 50), before, 1, LOSS);
            Search resumed = search(solver, EVERY_KIND, 1, 50);
            earlier.subList(1, before).forEach(point -> resumed.tell(point, LOSS.applyAsDouble(point)));
            resumed.claim(earlier.get(0));
            assertThat(run(resumed, 20, 4, LOSS)).hasSize(20).doesNotContainAnyElementsOf(earlier);
        }
    }

    @Test
    void pointsToTryFirstComeFirstAndOnce() {
        SearchSpace space = SearchSpace.builder().uniformInt("n", 1, 20).build();
        Point seven = space.point(Map.of("n", 7));
        Point two = space.point(Map.of("n", 2));
        Search search = search(solver, space, 1, 30);
        List.of(seven, two, seven).forEach(search::tryFirst);
        assertThat(run(search, 30, 1, bowl(space, 0.5)))
                .startsWith(seven, two)
                .hasSize(20)
                .doesNotHaveDuplicates();
    }

    @Test
    void noLossHoweverOddStopsTheSearch() {
        SearchSpace space = SimulatedSearch.cube(2);
        double[] odd = {
            Double.MAX_VALUE, -Double.MAX_VALUE, Double.MIN_VALUE, 0, -0.0, 1, Double.NaN, Double.NEGATIVE_INFINITY
        };
        Random random = new Random(1);
        List<ToDoubleFunction<Point>> losses = List.of(
                point -> 1,
                point -> Double.NaN,
                point -> point.number("x0") < 0.2 ? 0 : 1,
                point -> Math.exp(700 * point.number("x0")),
                point -> odd[random.nextInt(odd.length)]);
        for (ToDoubleFunction<Point> loss : losses) {
            assertThat(run(search(solver, space, 1, 40), 40, 3, loss))
                    .hasSize(40)
                    .doesNotHaveDuplicates()
                    .allSatisfy(point -> assertThat(point.number("x0")).isBetween(0.0, 1.0));
        }
    }
}
