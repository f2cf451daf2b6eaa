package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.testing.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EarlyStoppingTest extends SweepFixture {

    private static final String GOOD_THEN_BAD =
            LINE + "try_first: [{x: 0.1}, {x: 0.11}, {x: 0.05}, {x: 0.9}]\nmax_steps: 30\n";

    /** Trials above 0.5 pause after step 5, until they are told to stop. */
    private static Object train(double x, double sign, TaskContext task) throws InterruptedException {
        for (int step = 1; step <= 30; step++) {
            task.report(step, sign * (x + 0.01 / step));
            while (x > 0.5 && step == 5) {
                Thread.sleep(5);
                task.report(step, sign * (x + 0.01 / step));
            }
        }
        return sign * x;
    }

    @ParameterizedTest
    @CsvSource({"auto, 1", "asha, 1", "median, 1", "auto, -1", "asha, -1", "median, -1", "above-half, 1"})
    void aPoorTrialIsPrunedAndIsNeitherAFailureNorTheBest(String pruner, int sign) {
        Scripted.does((point, task) -> train(number(point, "x"), sign, task));
        String options = "trials=4&pruner=" + pruner + "&maximize=" + (sign < 0);

        for (SweepResult result : List.of(alone(options, GOOD_THEN_BAD), alone(options, GOOD_THEN_BAD))) {
            Trial poor = result.trials().get(3);
            assertThat(poor.status()).isEqualTo(Trial.Status.PRUNED);
            assertThat(sign * poor.loss()).isBetween(0.9, 0.91);
            assertThat(result.curve(poor).orElseThrow().lastStep()).isLessThanOrEqualTo(5);
            assertThat(result.best().loss()).isEqualTo(sign * 0.05);
            assertThat(result.curve(result.best()).orElseThrow().size()).isEqualTo(30);
        }
        assertThat(notices).noneMatch(notice -> notice.contains("failed"));
        assertThat(out.resolve("trials.csv")).content().contains("error,steps,params_x", "\n3,pruned,");
        assertThat(out.resolve("report.html")).content().contains("Learning curves", "0 failed", "pruned</span>");
    }

    @Test
    void noReportIsDroppedAndATrialThatTimesOutKeepsItsCurve() throws IOException {
        Scripted.does((point, task) -> {
            IntStream.range(0, 20_000).forEach(step -> task.report(step, step));
            Thread.sleep(Scripted.trial(task) == 0 ? Long.MAX_VALUE : 0);
            return null;
        });

        SweepResult result = alone("trials=2&timeout=5s", LINE);

        assertThat(result.trials()).extracting(Trial::status).containsExactly(Trial.Status.TIMEOUT, Trial.Status.OK);
        assertThat(result.best().loss()).isEqualTo(19_999);
        assertThat(result.trials())
                .allMatch(trial -> result.curve(trial).orElseThrow().size() == 20_000);
        assertThat(Files.readAllLines(out.resolve("journal.jsonl")))
                .filteredOn(line -> line.contains("\"report\""))
                .hasSize(40_000);
        assertThat(out.resolve("curves.csv")).content().hasLineCount(40_001);
    }

    @Test
    void aStepBudgetTakesThePlaceOfACountAndSpansRuns() {
        Scripted.does((point, task) -> {
            task.report(0, 1);
            task.report(1, 1);
            return 1;
        });

        assertThat(alone("stepBudget=300", LINE).trials()).hasSize(150);
        SweepResult extended = alone("stepBudget=305", LINE);
        assertThat(extended.trials()).hasSize(153);
        assertThat(extended.ending()).isEqualTo(Ending.STEP_BUDGET);
    }

    @Test
    void aTrialThatGoesPastTheLastStepIsStoppedAndCountsWithItsLossThere() {
        Scripted.does((point, task) -> {
            for (int step = 1; ; step++) {
                task.report(step, 1.0 / step);
                Thread.sleep(1);
            }
        });

        assertThat(alone("trials=1&maxSteps=4", LINE).best().loss()).isEqualTo(0.25);
        assertThat(notices).anyMatch(notice -> notice.contains("went beyond max_steps"));
    }

    @Test
    void aPrunedTrialThatReportsNoMoreIsInterruptedAfterItsTimeToSave() {
        Scripted.does((point, task) -> {
            task.report(1, number(point, "x"));
            Thread.sleep(number(point, "x") > 0.5 ? Long.MAX_VALUE : 0);
            return point.get("x");
        });

        assertThat(alone("trials=4&pruner=above-half", GOOD_THEN_BAD + "save_time: 100ms")
                        .trials()
                        .get(3)
                        .status())
                .isEqualTo(Trial.Status.PRUNED);
    }

    @Test
    void reportsOfAnotherQuantityDrawANotice() {
        Scripted.does((point, task) -> {
            task.report(1, 0.1);
            return 0.95;
        });
        alone("trials=3&pruner=auto&maximize=true", LINE + "try_first: [{x: 0.5}]");
        assertThat(notices)
                .singleElement()
                .asString()
                .contains("the pruner takes reports for the quantity to maximize");
    }

    @Test
    void aPrunerWithoutReportsDrawsANotice() {
        alone("trials=3&pruner=auto", LINE);
        assertThat(notices).singleElement().asString().contains("trial 0 reported no step");
    }

    /** A user's own. */
    public static final class AboveHalf implements Pruner {
        @Override
        public String name() {
            return "above-half";
        }

        @Override
        public boolean shouldPrune(Curve trial, Peers peers) {
            return trial.lastLoss() > 0.5;
        }
    }
}
