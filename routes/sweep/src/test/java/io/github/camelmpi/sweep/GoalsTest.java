package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.testing.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalsTest extends SweepFixture {

    private static final String PLANE =
            "hyperparameter: {x: {domain: uniform, data: [0, 1]}, y: {domain: uniform, data: [0, 1]}}\n";

    @ParameterizedTest
    @CsvSource({"auto, 25", "tpe, 5"})
    void twoObjectivesGiveTheirFront(String solver, int nearTheTrueFront) throws IOException {
        Scripted.does((point, task) -> Map.of(
                "error", 1 - number(point, "x") + Math.pow(number(point, "y") - 0.3, 2), "speed", -number(point, "x")));

        SweepResult result =
                alone("trials=50&solver=" + solver, PLANE + "objectives: {error: minimize, speed: maximize}");

        List<Trial> undominated = result.trials().stream()
                .filter(trial -> result.trials().stream()
                        .noneMatch(other -> !other.equals(trial)
                                && other.loss() <= trial.loss()
                                && number(other.result(), "speed") >= number(trial.result(), "speed")))
                .sorted(Comparator.comparingDouble(Trial::loss))
                .toList();
        assertThat(result.pareto()).isEqualTo(undominated).startsWith(result.best());
        assertThat(undominated)
                .filteredOn(trial -> Math.abs(number(trial.parameters(), "y") - 0.3) < 0.05)
                .hasSizeGreaterThan(nearTheTrueFront);
        assertThat(Files.readAllLines(out.resolve("pareto.csv"))).hasSize(undominated.size() + 1);
        assertThat(out.resolve("report.html")).content().contains("Pareto front", "Importance");
        assertThatThrownBy(() -> alone("", PLANE + "objectives: {error: minimize, speed: minimize}"))
                .hasMessageContaining("it was to minimize error, maximize speed");
    }

    @Test
    void divergedTrialsDoNotHideTheFront() {
        Scripted.does((point, task) -> {
            double y = number(point, "y");
            return Map.of(
                    "error",
                    y > 0.8 ? 1e9 : 1 - number(point, "x") + (y - 0.3) * (y - 0.3),
                    "size",
                    number(point, "x"));
        });

        List<Trial> front = alone("trials=50", PLANE + "objectives: {error: minimize, size: minimize}")
                .pareto();

        assertThat(front.stream().filter(trial -> trial.loss() < 1.1).map(trial ->
                        (int) (5 * number(trial.result(), "size"))))
                .contains(0, 1, 2, 3, 4);
    }

    @ParameterizedTest
    @CsvSource({"auto, 1e-4", "tpe, 0.05", "cmaes, 0.1"})
    void aSolverFindsTheEdgeOfAConstraintAndNoInfeasibleTrialWins(String solver, double reached) {
        Scripted.does((point, task) -> Map.of(
                "loss", number(point, "x") + number(point, "y"), "area", number(point, "x") * number(point, "y")));

        SweepResult result = alone("trials=60&solver=" + solver, PLANE + "constraints: {area: {min: 0.25}}");

        assertThat(result.best().loss()).isBetween(1.0, 1 + reached);
        assertThat(result.trials())
                .noneMatch(Trial::failed)
                .anyMatch(trial -> trial.status() == Trial.Status.INFEASIBLE && trial.loss() < 1);
        assertThat(alone("trials=60", PLANE + "constraints: {area: {min: 0}}")
                        .best()
                        .loss())
                .isLessThan(1);
        assertThatThrownBy(() -> alone("trials=60", PLANE + "constraints: {area: {min: 2}}"))
                .hasMessageContaining("no trial of 60 met the constraints");
        assertThatThrownBy(() -> alone("", PLANE + "constraints: {size: {min: 2}}"))
                .hasMessageContaining("the result has no field size, only area");
    }

    @Test
    void aResultWithoutAGoalsFieldFailsByName() {
        Scripted.does((point, task) -> Map.of("eror", 1, "size", 2));
        assertThatThrownBy(() -> sweep("trials=1", LINE + "objectives: {error: minimize, size: minimize}"))
                .hasMessageContaining("has no field error");
        assertThatThrownBy(() -> sweep("trials=1", LINE + "objectives: {size: minimize, error: minimize}"))
                .hasMessageContaining("has no field error");
    }

    @Test
    void rerunsWithFreshSeedsUnseatALuckyWinner() {
        Set<String> seeds = ConcurrentHashMap.newKeySet();
        Scripted.does((point, task) -> {
            seeds.add(task.variables().get("seed"));
            return Scripted.trial(task) == 0 ? 0 : number(point, "x") + Scripted.trial(task) % 3 * 0.01;
        });
        String configuration = LINE + "try_first: [{x: 0.3}, {x: 0.2}, {x: 0.8}]\nleaders: 2";

        for (String options : List.of("&confirm=3", "&confirm=3", "")) {
            SweepResult result = alone("trials=3" + options, configuration);
            assertThat(result.trials()).hasSize(3);
            assertThat(result.best().number()).isEqualTo(1);
            assertThat(result.confirmations().get(0).mean()).isCloseTo(0.21, within(1e-9));
            assertThat(result.confirmations().get(0).deviation()).isCloseTo(0.01, within(1e-9));
            assertThat(seeds).hasSize(9);
        }
        assertThat(out.resolve("best.json")).content().contains("\"confirmed\":{\"mean\":0.21", "\"trials\":[4,6,8]");
        assertThat(out.resolve("trials.csv")).content().contains("confirms").hasLineCount(10);
    }

    @Test
    void rerunsThatAllFailDecideNothing() {
        Scripted.does((point, task) -> Scripted.trial(task) < 3 ? point.get("x") : Double.NaN);

        assertThat(alone("trials=3&confirm=2", LINE + "try_first: [{x: 0.3}, {x: 0.2}, {x: 0.8}]")
                        .best()
                        .number())
                .isEqualTo(1);
        assertThat(notices).contains("no rerun succeeded, so the best trial is not confirmed");
        assertThat(out.resolve("best.json")).content().doesNotContain("confirmed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            objectives: {a: minimize, b: lowest}                     | line 2: b is "lowest", expected minimize or maximize
            objectives: {a: min, b: min, c: min, d: min, e: min}     | 4 objectives at most
            objectives: {a: min, b: min}; pruner: auto               | a pruner needs one loss
            objectives: {a: min, b: min}; solver: cmaes              | use auto, gp or tpe
            objectives: {a: min}; maximize: true                     | maximize contradicts objectives
            constraints: {latency: 20}                               | constraint latency: expected {max: X}
            constraints: {latency: {maximum: 20}}                    | did you mean "max"
            pruner: ahsa                                             | did you mean "asha"
            pruner: asha; max_steps: 5; grace_period: 5              | no trial could be pruned
            """)
    void aMistakeIsRefusedBeforeAnyTrial(String keys, String message) {
        assertThatThrownBy(() -> sweep("trials=1", PLANE + keys.replace("; ", "\n")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
