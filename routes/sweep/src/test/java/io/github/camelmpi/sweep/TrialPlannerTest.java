package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.sweep.TrialPlanner.Candidate;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrialPlannerTest {

    private static final SearchSpace LINE =
            SearchSpace.builder().uniform("x", 0, 1).build();

    @ParameterizedTest
    @ValueSource(strings = {"auto", "grid", "random", "quasirandom", "tpe", "pso", "cmaes", "gp"})
    void throughManyInterruptionsEveryPointOfASmallSpaceIsTriedOnce(String solver) {
        SearchSpace lattice = SearchSpace.builder()
                .uniformInt("x", 1, 6)
                .uniformInt("y", 1, 5)
                .build();
        SweepConfiguration configuration =
                SweepConfiguration.builder(lattice).solver(solver).trials(99).build();
        Random random = new Random(3);
        List<Trial> finished = new ArrayList<>();
        List<Candidate> running = new ArrayList<>();
        TrialPlanner planner;
        do {
            SweepHistory history = new SweepHistory();
            finished.forEach(trial -> history.add(new JournalEntry.Finished(trial)));
            running.forEach(open -> history.add(
                    new JournalEntry.Started(open.number(), open.point().values(), null)));
            planner = new TrialPlanner(configuration, 1, history, new SweepHistory());
            running = new ArrayList<>(start(planner, 8));
            for (int step = 0; step < 4 && !running.isEmpty(); step++) {
                Candidate done = running.remove(random.nextInt(running.size()));
                finished.add(finish(planner, done, done.point().number("x")));
                running.addAll(start(planner, 1));
            }
        } while (!running.isEmpty());

        assertThat(finished).extracting(Trial::parameters).hasSize(30).doesNotHaveDuplicates();
        assertThat(finished).extracting(Trial::number).doesNotHaveDuplicates().allMatch(number -> number < 30);
        assertThat(planner.ending(Duration.ZERO)).contains(Ending.EXHAUSTED);
    }

    @Test
    void theBudgetCountsTrialsInFlight() {
        TrialPlanner planner = planner(SweepConfiguration.builder(LINE).trials(5));

        assertThat(start(planner, 64)).hasSize(5);
    }

    @Test
    void itGivesUpWhenTheFirstTwentyHaveFailed() {
        TrialPlanner planner = planner(SweepConfiguration.builder(LINE));
        List<Candidate> first = start(planner, 20);

        first.subList(0, 19).forEach(candidate -> finish(planner, candidate, Double.NaN));
        assertThat(planner.hasGivenUp()).isFalse();
        finish(planner, first.get(19), Double.NaN);

        assertThat(planner.hasGivenUp()).isTrue();
        assertThat(start(planner, 1)).isEmpty();
    }

    @Test
    void quickFailuresDoNotStopItWhileAnEarlierTrialStillRuns() {
        TrialPlanner planner = planner(SweepConfiguration.builder(LINE));

        start(planner, 64).stream().skip(1).forEach(candidate -> finish(planner, candidate, Double.NaN));

        assertThat(start(planner, 1)).hasSize(1);
    }

    @Test
    void noTrialStartsAfterTheTimeBudget() {
        TrialPlanner planner = planner(SweepConfiguration.builder(LINE).timeBudget(Duration.ofMinutes(1)));

        assertThat(planner.next(Duration.ofSeconds(59))).isPresent();
        assertThat(planner.next(Duration.ofSeconds(60))).isEmpty();
        assertThat(planner.ending(Duration.ofSeconds(60))).contains(Ending.TIME_BUDGET);
    }

    @Test
    void aTargetIsReachedFromBelowWhenMaximising() {
        TrialPlanner planner =
                planner(SweepConfiguration.builder(LINE).maximize(true).targetLoss(0.9));
        List<Candidate> two = start(planner, 2);

        finish(planner, two.get(0), 0.5);
        assertThat(planner.reachedTarget()).isFalse();
        finish(planner, two.get(1), 0.9);
        assertThat(planner.reachedTarget()).isTrue();
    }

    @Test
    void progressShowsCountsTheBestAndTheTimeLeft() {
        TrialPlanner planner = planner(SweepConfiguration.builder(LINE).trials(12));
        List<Candidate> four = start(planner, 4);
        finish(planner, four.get(0), Double.NaN);
        finish(planner, four.get(1), 0.123456);

        assertThat(planner.progress(Duration.ofMillis(29_900)))
                .hasToString("2/12 trials, 1 failed, best 0.12346 (trial 1), 1 min 30 s left");
    }

    private static TrialPlanner planner(SweepConfiguration.Builder configuration) {
        return new TrialPlanner(configuration.solver("random").build(), 1, new SweepHistory(), new SweepHistory());
    }

    private static List<Candidate> start(TrialPlanner planner, int most) {
        return Stream.generate(() -> planner.next(Duration.ZERO))
                .limit(most)
                .flatMap(Optional::stream)
                .toList();
    }

    private static Trial finish(TrialPlanner planner, Candidate candidate, double loss) {
        Trial.Status status = Double.isNaN(loss) ? Trial.Status.FAILED : Trial.Status.OK;
        Trial trial = new Trial(
                candidate.number(),
                candidate.point().values(),
                status,
                loss,
                Map.of(),
                "",
                0,
                Instant.EPOCH,
                Instant.EPOCH);
        planner.finished(trial, trial);
        return trial;
    }
}
