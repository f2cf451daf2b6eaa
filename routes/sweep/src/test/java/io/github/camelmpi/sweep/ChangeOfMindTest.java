package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.testing.Scripted;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeOfMindTest extends SweepFixture {

    private static String space(String bounds, String optimisers) {
        return "hyperparameter:\n  x: {domain: uniform, data: " + bounds
                + "}\n  optimiser: {domain: categorical, data: " + optimisers + "}\n";
    }

    private static double loss(Map<String, Object> point) {
        return Math.pow(number(point, "x") - 1.5, 2) + (point.get("optimiser").equals("adam") ? 0 : 1);
    }

    @Test
    void failedTrialsAreRunAgainOnlyOnRequest() {
        Scripted.does((point, task) -> Scripted.trial(task) % 2 == 0 ? Double.NaN : 1);
        List<Trial> first = alone("trials=6", LINE).trials();
        Scripted.does((point, task) -> 0);
        assertThat(alone("trials=6", LINE).trials()).filteredOn(Trial::failed).hasSize(3);

        for (String options : List.of("&retryFailed=true", "")) {
            List<Trial> trials = alone("trials=6" + options, LINE).trials();
            assertThat(trials).extracting(Trial::loss).containsExactly(0.0, 1.0, 0.0, 1.0, 0.0, 1.0);
            assertThat(trials)
                    .extracting(Trial::parameters)
                    .isEqualTo(first.stream().map(Trial::parameters).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "tpe"})
    void anOutageDoesNotCondemnAChoice(String solver) {
        for (int seed = 0; seed < 5; seed++) {
            Scripted.does((point, task) ->
                    point.get("optimiser").equals("adam") && Scripted.trial(task) < 10 ? Double.NaN : loss(point));
            SweepResult result = sweep(
                    "mpiComponent=solo&trials=50&solver=" + solver + "&seed=" + seed,
                    space("[0, 3]", "[sgd, adam, rmsprop, adagrad]"));
            assertThat(result.best().loss()).isLessThan(0.1);
        }
    }

    @Test
    void aResumeTakesOtherBoundsAndMoreChoicesAndKeepsItsTrials() {
        Scripted.does((point, task) -> loss(point));
        List<Trial> first = alone("trials=15", space("[0, 1]", "[sgd]")).trials();

        SweepResult wider = alone(
                "trials=40",
                space("[0, 2]", "[sgd, adam]") + "  beta: {domain: uniform, data: [0, 1], when: {optimiser: adam}}");
        assertThat(wider.trials())
                .extracting(Trial::loss)
                .startsWith(first.stream().map(Trial::loss).toArray(Double[]::new));
        assertThat(wider.best().loss()).isLessThan(1e-3);
        assertThat(notices)
                .anyMatch(notice -> notice.contains("lies on its upper bound"))
                .contains("parameter x was uniform float [0, 1], and is now uniform float [0, 2]");

        SweepResult narrower = alone(
                "trials=45",
                space("[1.8, 2]", "[sgd, adam]") + "  beta: {domain: uniform, data: [0, 1], when: {optimiser: adam}}");
        assertThat(narrower.trials().subList(40, 45)).allMatch(trial -> number(trial.parameters(), "x") >= 1.8);
        assertThat(narrower.best().number()).isEqualTo(wider.best().number());
        assertThat(notices).anyMatch(notice -> notice.endsWith("lies outside the present space"));
    }

    @Test
    void aNewSweepLearnsFromAnothersTrialsWithoutAdoptingThem() {
        Scripted.does((point, task) -> loss(point));
        String space = space("[0, 3]", "[sgd, adam]");
        SweepResult other = alone("trials=30&solver=random", space);
        Scripted.does((point, task) -> loss(point) + 1e-3);

        SweepResult result = sweep("mpiComponent=solo&seed=2&trials=5&startFrom=" + out, space);

        assertThat(result.trials())
                .hasSize(5)
                .first()
                .extracting(Trial::parameters)
                .isEqualTo(other.best().parameters());
        assertThat(result.best().loss()).isBetween(1e-3, 1.01e-3);
        assertThatThrownBy(() -> sweep("maximize=true&startFrom=" + out, space))
                .hasMessageContaining("it was to minimize");
        assertThatThrownBy(() -> sweep("startFrom=" + out.resolve("none"), space))
                .hasMessageContaining("holds no journal.jsonl");
    }

    @Test
    void theOthersPointsAreRunWhenNoNewOneIsLeft() {
        String space = "hyperparameter: {n: {domain: uniform, data: [1, 5], type: int}}";
        Scripted.does((point, task) -> point.get("n"));
        alone("", space);
        Scripted.does((point, task) -> -number(point, "n"));

        assertThat(sweep("mpiComponent=solo&startFrom=" + out, space).trials())
                .extracting(Trial::loss)
                .containsExactly(-1.0, -2.0, -3.0, -4.0, -5.0);
    }
}
