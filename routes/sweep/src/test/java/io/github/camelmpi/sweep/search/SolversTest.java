package io.github.camelmpi.sweep.search;

import static io.github.camelmpi.sweep.search.SimulatedSearch.run;
import static io.github.camelmpi.sweep.search.SimulatedSearch.search;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolversTest {

    private static final SearchSpace GRID = SearchSpace.builder()
            .uniform("x", 0, 1)
            .frequency(25)
            .categorical("c", "a", "b")
            .build();

    @ParameterizedTest
    @CsvSource({
        "hyperopt, tpe",
        "Optuna, tpe",
        "optunity, pso",
        "randomsearch, random",
        "quasirandomsearch, quasirandom",
        "gridsearch, grid"
    })
    void hyppopysNamesAreAliases(String alias, String name) {
        assertThat(Solvers.named(alias).name()).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"tep, tpe", "cma-es, cmaes", "quasi, quasirandom", "stuborn, stubborn"})
    void anUnknownSolverIsRefusedWithTheNearestName(String typed, String nearest) {
        assertThatThrownBy(() -> Solvers.named(typed))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("did you mean \"" + nearest + "\"?");
    }

    @Test
    void aNameThatIsLikeNoneGetsNoGuess() {
        assertThatThrownBy(() -> Solvers.named("hillclimb")).hasMessageContaining("\"hillclimb\". Expected one of");
    }

    @Test
    void aGridWithoutAFrequencyIsRefusedNamingTheParameter() {
        assertThatThrownBy(() -> search("grid", SimulatedSearch.cube(1), 1, 10))
                .hasMessageContainingAll("parameter x0", "frequency");
    }

    @ParameterizedTest
    @CsvSource({"grid", "random", "quasirandom"})
    void aResumedSequenceGoesOnExactlyWhereItStopped(String solver) {
        List<Point> whole = run(search(solver, GRID, 1, 50), 50, 1, point -> 0);
        Search resumed = search(solver, GRID, 1, 50);
        whole.subList(0, 40).forEach(point -> resumed.tell(point, 0));
        assertThat(run(resumed, 10, 1, point -> 0)).isEqualTo(whole.subList(40, 50));
    }

    @Test
    void aGridRunsWholeAndEnds() {
        assertThat(run(search("grid", GRID, 1, 100), 100, 8, point -> 0))
                .hasSize(50)
                .doesNotHaveDuplicates();
    }

    @Test
    void quasirandomPointsFillEverySliceOfAnAxis() {
        assertThat(run(search("quasirandom", SimulatedSearch.cube(3), 7, 32), 32, 1, point -> 0))
                .extracting(point -> (int) (32 * point.number("x2")))
                .doesNotHaveDuplicates();
    }
}
