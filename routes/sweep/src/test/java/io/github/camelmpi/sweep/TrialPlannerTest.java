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
        TrialPlanner campaign;
        do {
            List<JournalEntry.Started> interrupted = running.stream()
                    .map(candidate -> new JournalEntry.Started(
                            candidate.number(), candidate.point().values()))
                    .toList();
            campaign = new TrialPlanner(
                    configuration, 1, new SweepHistory(Optional.empty(), finished, interrupted, Optional.empty()));
            running = new ArrayList<>(start(campaign, 8));
            for (int step = 0; step < 4 && !running.isEmpty(); step++) {
                Candidate done = running.remove(random.nextInt(running.size()));
                finished.add(finish(campaign, done, done.point().number("x")));
                running.addAll(start(campaign, 1));
            }
        } while (!running.isEmpty());

        assertThat(finished).extracting(Trial::parameters).hasSize(30).doesNotHaveDuplicates();
        assertThat(finished).extracting(Trial::number).doesNotHaveDuplicates().allMatch(number -> number < 30);
        assertThat(campaign.ending(Duration.ZERO)).contains(Ending.EXHAUSTED);
    }

    @Test
    void theBudgetCountsTrialsInFlight() {
        TrialPlanner campaign = campaign(SweepConfiguration.builder(LINE).trials(5));

        assertThat(start(campaign, 64)).hasSize(5);
    }

    @Test
    void itGivesUpWhenTheFirstTwentyHaveFailed() {
        TrialPlanner campaign = campaign(SweepConfiguration.builder(LINE));
        List<Candidate> first = start(campaign, 20);

        first.subList(0, 19).forEach(candidate -> finish(campaign, candidate, Double.NaN));
        assertThat(campaign.isHopeless()).isFalse();
        finish(campaign, first.get(19), Double.NaN);

        assertThat(campaign.isHopeless()).isTrue();
        assertThat(start(campaign, 1)).isEmpty();
    }

    @Test
    void quickFailuresDoNotStopItWhileAnEarlierTrialStillRuns() {
        TrialPlanner campaign = campaign(SweepConfiguration.builder(LINE));

        start(campaign, 64).stream().skip(1).forEach(candidate -> finish(campaign, candidate, Double.NaN));

        assertThat(start(campaign, 1)).hasSize(1);
    }

    @Test
    void noTrialStartsAfterTheTimeBudget() {
        TrialPlanner campaign = campaign(SweepConfiguration.builder(LINE).timeBudget(Duration.ofMinutes(1)));

        assertThat(campaign.next(Duration.ofSeconds(59))).isPresent();
        assertThat(campaign.next(Duration.ofSeconds(60))).isEmpty();
        assertThat(campaign.ending(Duration.ofSeconds(60))).contains(Ending.TIME_BUDGET);
    }

    @Test
    void aTargetIsReachedFromBelowWhenMaximising() {
        TrialPlanner campaign =
                campaign(SweepConfiguration.builder(LINE).maximize(true).targetLoss(0.9));
        List<Candidate> two = start(campaign, 2);

        finish(campaign, two.get(0), 0.5);
        assertThat(campaign.reachedTarget()).isFalse();
        finish(campaign, two.get(1), 0.9);
        assertThat(campaign.reachedTarget()).isTrue();
    }

    @Test
    void progressShowsCountsTheBestAndTheTimeLeft() {
        TrialPlanner campaign = campaign(SweepConfiguration.builder(LINE).trials(12));
        List<Candidate> four = start(campaign, 4);
        finish(campaign, four.get(0), Double.NaN);
        finish(campaign, four.get(1), 0.123456);

        assertThat(campaign.progress(Duration.ofMillis(29_900)))
                .hasToString("2/12 trials, 1 failed, best 0.12346 (trial 1), 1 min 30 s left");
    }

    private static TrialPlanner campaign(SweepConfiguration.Builder configuration) {
        return new TrialPlanner(configuration.solver("random").build(), 1, SweepHistory.NONE);
    }

    private static List<Candidate> start(TrialPlanner campaign, int most) {
        return Stream.generate(() -> campaign.next(Duration.ZERO))
                .limit(most)
                .flatMap(Optional::stream)
                .toList();
    }

    private static Trial finish(TrialPlanner campaign, Candidate candidate, double loss) {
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
        campaign.finished(trial, trial);
        return trial;
    }
}
