package io.github.camelmpi.sweep.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.search.Search;
import io.github.camelmpi.sweep.search.Solvers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpaceRulesTest {

    private static final String KERNELS = """
            hyperparameter:
              shift:  {domain: categorical, data: [0, 1], when: {degree: {min: 4}}}
              kernel: {domain: categorical, data: [linear, rbf, poly]}
              gamma:  {domain: uniform, data: [0.1, 0.3], step: 0.1, when: {kernel: [rbf, poly]}}
              degree: {domain: uniform, data: [2, 4], type: int, when: {kernel: poly}}
            require: ["gamma * degree < 1.2", "kernel != 'rbf' || gamma > 0.1"]
            """;

    @ParameterizedTest
    @ValueSource(strings = {"auto", "grid", "random", "quasirandom", "tpe", "pso", "cmaes"})
    void everySolverTriesEachDistinctAllowedPointOnce(String solver) {
        SearchSpace space = SweepConfiguration.parse(KERNELS).space();
        Search search = new Search(Solvers.named(solver), space, 1, 100);
        List<String> tried = new ArrayList<>();
        for (Optional<Point> next = search.ask(); next.isPresent(); next = search.ask()) {
            tried.add(next.get().values().values().toString());
            search.tell(next.get(), tried.size() % 5);
        }

        assertThat(tried)
                .hasSize((int) space.size())
                .containsExactlyInAnyOrder(
                        "[linear]",
                        "[rbf, 0.2]",
                        "[rbf, 0.3]",
                        "[poly, 0.1, 2]",
                        "[poly, 0.2, 2]",
                        "[poly, 0.3, 2]",
                        "[poly, 0.1, 3]",
                        "[poly, 0.2, 3]",
                        "[poly, 0.3, 3]",
                        "[0, poly, 0.1, 4]",
                        "[1, poly, 0.1, 4]",
                        "[0, poly, 0.2, 4]",
                        "[1, poly, 0.2, 4]");
    }

    @Test
    void stepsAreSearchedAsOrderedNumbersUpToARequirementsEdge() {
        SearchSpace space = SearchSpace.builder()
                .uniformInt("hidden", 16, 2048)
                .step(16)
                .logUniform("batch", 8, 512)
                .require("hidden * batch <= 24000")
                .build();
        Search search = new Search(Solvers.named("auto"), space, 1, 40);
        double best = Double.POSITIVE_INFINITY;
        for (int trial = 0; trial < 40; trial++) {
            Point point = search.ask().orElseThrow();
            assertThat((Long) point.get("hidden") % 16).isZero();
            assertThat(point.number("hidden") * point.number("batch")).isLessThanOrEqualTo(24_000);
            double loss = 100 / point.number("hidden") + 15 / point.number("batch");
            search.tell(point, loss);
            best = Math.min(best, loss);
        }
        assertThat(best).isBetween(0.5, 0.505);
    }

    @Test
    void namesThatDifferInCaseAreApart() {
        SearchSpace space = SearchSpace.builder()
                .uniform("C", 0, 1)
                .uniform("c", 0, 1)
                .uniform("e", 0, 1)
                .require("C > c + e")
                .build();
        assertThat(space.allows(space.point(Map.of("C", 0.9, "c", 0.1, "e", 0.1))))
                .isTrue();
        assertThat(space.allows(space.point(Map.of("C", 0.1, "c", 0.9, "e", 0.1))))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {kernel: poly}           # {kernel: ploy}               # did you mean "poly"
            {kernel: poly}           # {kernal: poly}               # did you mean "kernel"
            {kernel: poly}           # {shift: 0}                   # it depends on itself
            {min: 4}                 # {min: 5}                     # degree has no value in that range
            {degree: {min: 4}}       # {gamma: 0.15}                # lies between its steps
            step: 0.1                # step: 0                      # line 4: parameter gamma: step is 0
            type: int                # type: int, step: 0.5         # expected a whole number
            gamma * degree < 1.2     # gama < 1                     # did you mean "gamma"
            gamma * degree < 1.2     # gamma > 0 and degree > 0     # the operators are &&
            gamma * degree < 1.2     # kernel == 'cubic'            # none of 100,000 random points meets it
            gamma * degree < 1.2     # kernel                       # expected a comparison
            gamma * degree < 1.2     # 2 < degree < 4               # cannot be chained
            gamma * degree < 1.2     # RANDOM() < 1                 # RANDOM
            """)
    void aMistakeIsRefusedByName(String right, String wrong, String message) {
        assertThatThrownBy(() -> SweepConfiguration.parse(KERNELS.replace(right, wrong)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
