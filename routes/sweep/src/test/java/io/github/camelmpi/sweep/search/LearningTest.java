package io.github.camelmpi.sweep.search;

import static io.github.camelmpi.sweep.search.SimulatedSearch.best;
import static io.github.camelmpi.sweep.search.SimulatedSearch.bowl;
import static io.github.camelmpi.sweep.search.SimulatedSearch.cube;
import static io.github.camelmpi.sweep.search.SimulatedSearch.run;
import static io.github.camelmpi.sweep.search.SimulatedSearch.search;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LearningTest {

    private static final SearchSpace SPACE = cube(4);
    private static final ToDoubleFunction<Point> BOWL = bowl(SPACE, 0.3);

    /** The best of 150 random points is about 0.03. */
    @ParameterizedTest
    @CsvSource({
        "pso, 1, 5e-3",
        "cmaes, 1, 1e-3",
        "cmaes, 8, 3e-3",
        "tpe, 1, 1e-3",
        "tpe, 8, 3e-3",
        "gp, 1, 1e-8",
        "auto, 8, 1e-6"
    })
    void aSolverClosesInOnAMinimum(String solver, int inFlight, double reached) {
        assertThat(best(run(search(solver, SPACE, 1, 150), 150, inFlight, BOWL), BOWL))
                .isLessThan(reached);
    }

    @ParameterizedTest
    @CsvSource({"auto, 0.3", "auto, 0.5", "auto, 0.8", "tpe, 0.3", "tpe, 0.5", "tpe, 0.8"})
    void whenHalfTheSpaceFailsUnderAQuarterOfTheTrialsLandThere(String solver, double optimum) {
        SearchSpace space = cube(3);
        ToDoubleFunction<Point> bowl = bowl(space, optimum);
        ToDoubleFunction<Point> loss = point -> point.number("x0") > 0.5 ? Double.NaN : bowl.applyAsDouble(point);
        for (int inFlight : new int[] {1, 4}) {
            List<Point> points = run(search(solver, space, inFlight, 100), 100, inFlight, loss);
            assertThat(points).filteredOn(point -> point.number("x0") > 0.5).hasSizeLessThan(25);
            assertThat(best(points, loss)).isLessThan(Math.pow(Math.max(0, optimum - 0.5), 2) + 0.03);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "tpe"})
    void aChoiceThatAlwaysFailsIsLeftAlone(String solver) {
        SearchSpace space = SearchSpace.builder()
                .uniform("x", 0, 1)
                .uniform("y", 0, 1)
                .bool("broken")
                .build();
        ToDoubleFunction<Point> bowl = bowl(space, 0.3);
        ToDoubleFunction<Point> loss =
                point -> point.get("broken").equals(true) ? Double.NaN : bowl.applyAsDouble(point);
        assertThat(run(search(solver, space, 1, 100), 100, 1, loss))
                .filteredOn(point -> point.get("broken").equals(true))
                .hasSizeLessThan(25);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pso", "cmaes", "tpe", "auto"})
    void aResumedSolverGoesOnFromWhatWasLearnt(String solver) {
        Search resumed = search(solver, SPACE, 1, 140);
        run(search(solver, SPACE, 1, 120), 120, 1, BOWL)
                .forEach(point -> resumed.tell(point, BOWL.applyAsDouble(point)));
        assertThat(best(run(resumed, 20, 1, BOWL), BOWL)).isLessThan(0.01);
    }

    @Test
    void autoFindsTheNarrowDeepWellBesideTheBroadOne() {
        SearchSpace space = cube(2);
        ToDoubleFunction<Point> broad = bowl(space, 0.3);
        ToDoubleFunction<Point> narrow = bowl(space, 0.85);
        ToDoubleFunction<Point> loss =
                point -> Math.min(broad.applyAsDouble(point), 30 * narrow.applyAsDouble(point) - 0.2);
        assertThat(best(run(search("auto", space, 1, 100), 100, 1, loss), loss)).isLessThan(-0.199);
    }

    @Test
    void autoKeepsGoingWhenTheOtherSolversJoinIn() {
        Search search = search("auto", SPACE, 1, 500);
        run(search("random", SPACE, 1, 400), 400, 1, BOWL)
                .forEach(point -> search.tell(point, BOWL.applyAsDouble(point)));
        List<Point> points = run(search, 100, 8, BOWL);
        assertThat(points).hasSize(100).doesNotHaveDuplicates();
        assertThat(best(points, BOWL)).isLessThan(1e-4);
    }
}
