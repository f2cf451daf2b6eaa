package io.github.camelmpi.sweep.stopping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Instant;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrunersTest {

    private static final int STEPS = 30;
    private static final IntToDoubleFunction ORDINARY = step -> 0.3 + 1.0 / step;

    private int trials;

    @Test
    void autoSparesASlowStarterThatHalvingPrunes() {
        IntToDoubleFunction slow = step -> 0.1 + 2.0 / step;
        assertThat(stopsAt(after("asha", 1, ORDINARY, ORDINARY), slow)).isEqualTo(1);
        assertThat(stopsAt(after("auto", 1, ORDINARY, ORDINARY), slow)).isEqualTo(STEPS);
    }

    @Test
    void autoStopsAQuickStarterOnceItFallsBehindButForgivesASpike() {
        assertThat(stopsAt(after("auto", 1, ORDINARY), step -> 0.45)).isEqualTo(7);
        assertThat(stopsAt(after("auto", 1, ORDINARY), step -> step == 12 ? 5 : 0.2 + 1.0 / step))
                .isEqualTo(STEPS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "asha", "median"})
    void aDivergedTrialIsPrunedButNotWithinTheGracePeriod(String pruner) {
        assertThat(stopsAt(after(pruner, 6, ORDINARY, ORDINARY, ORDINARY), step -> Double.NaN))
                .isEqualTo(6);
    }

    @Test
    void aSolverIsToldWhereAPrunedTrialWouldHaveEnded() {
        EarlyStopping stopping = after("asha", 3, ORDINARY);
        assertThat(stopsAt(stopping, step -> 0.8 + 1.0 / step)).isEqualTo(3);
        assertThat(stopping.forecast(trial(1))).isCloseTo(0.8 + 1.0 / STEPS, within(1e-9));
    }

    @Test
    void aDivergedTrialSpoilsNoForecast() {
        EarlyStopping stopping = after("median", 3, ORDINARY, step -> Math.pow(10, step), ORDINARY);
        assertThat(stopsAt(stopping, step -> 0.8 + 1.0 / step)).isEqualTo(3);
        assertThat(stopping.forecast(trial(3))).isCloseTo(0.8 + 1.0 / STEPS, within(1e-9));
        assertThat(stopsAt(stopping, step -> 1e30)).isEqualTo(3);
        assertThat(stopping.forecast(trial(4))).isBetween(2.0, 10.0);
    }

    @Test
    void aTrialThatStartsAgainReplacesItsCurveAndPaysTwice() {
        RecordedCurve curve = new RecordedCurve();
        LongStream.of(1, 2, 3, 3, 1, 2).forEach(step -> curve.add(step, step));
        assertThat(curve.size()).isEqualTo(2);
        assertThat(curve.spent()).isEqualTo(5);
    }

    @Test
    void aLineThatNamesAnEarlierStepCutsNothing() {
        RecordedCurve curve = new RecordedCurve();
        LongStream.of(1, 2, 1, 3, 1, 4, 2).forEach(step -> curve.add(step, step));
        assertThat(curve.size()).isEqualTo(4);
        assertThat(curve.spent()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "asha", "median"})
    void underConstraintsARunningTrialSetsNoBar(String pruner) {
        EarlyStopping stopping = new EarlyStopping(
                new EarlyStopping.Rules(Pruners.named(pruner), 1, STEPS, Direction.MINIMIZE, true), Map.of());
        IntStream.rangeClosed(1, STEPS).forEach(step -> stopping.reported(9, step, 0, true));
        assertThat(stopsAt(stopping, ORDINARY)).isEqualTo(STEPS);
    }

    private EarlyStopping after(String pruner, int grace, IntToDoubleFunction... completed) {
        trials = 0;
        EarlyStopping stopping = new EarlyStopping(
                new EarlyStopping.Rules(Pruners.named(pruner), grace, STEPS, Direction.MINIMIZE, false), Map.of());
        Stream.of(completed)
                .forEach(curve -> assertThat(stopsAt(stopping, curve)).isEqualTo(STEPS));
        return stopping;
    }

    private int stopsAt(EarlyStopping stopping, IntToDoubleFunction curve) {
        int step = 1;
        while (!stopping.reported(trials, step, curve.applyAsDouble(step), true) && step < STEPS) {
            step++;
        }
        stopping.finished(stopping.settle(trial(trials++)));
        return step;
    }

    private static Trial trial(int number) {
        return new Trial(number, Map.of(), Trial.Status.OK, 0, Map.of(), "", 0, Instant.EPOCH, Instant.EPOCH);
    }
}
