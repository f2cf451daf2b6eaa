package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.goal.Standings;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Plans the reruns by which a sweep confirms its leaders. */
final class Reruns {

    private final SweepConfiguration configuration;
    private final Standings standings;
    private final Predicate<Trial> canRun;
    private final List<TrialPlanner.Candidate> interrupted = new ArrayList<>();
    private int done;
    private int failed;

    /** @param canRun whether a trial lies in the present space */
    Reruns(SweepConfiguration configuration, Standings standings, Predicate<Trial> canRun) {
        this.configuration = configuration;
        this.standings = standings;
        this.canRun = canRun;
    }

    /** Takes one that an earlier run began. It is redone if its leader still is one. */
    void addInterrupted(TrialPlanner.Candidate rerun) {
        interrupted.add(rerun);
    }

    /**
     * Those that are still due, the leaders taking turns.
     *
     * @param fresh makes a new rerun of a leader
     */
    List<TrialPlanner.Candidate> plan(Function<Trial, TrialPlanner.Candidate> fresh) {
        List<TrialPlanner.Candidate> due = new ArrayList<>();
        List<Trial> leaders = leaders();
        for (int round = 0; round < configuration.confirm(); round++) {
            for (Trial leader : leaders) {
                if (round >= standings.rerunsOf(leader)) {
                    Optional<TrialPlanner.Candidate> begun = interrupted.stream()
                            .filter(rerun -> Objects.equals(rerun.confirms(), leader.number()))
                            .findFirst();
                    begun.ifPresent(interrupted::remove);
                    due.add(begun.orElseGet(() -> fresh.apply(leader)));
                }
            }
        }
        return due;
    }

    /** Counts one that this run has finished. */
    void count(Trial rerun) {
        done++;
        failed += rerun.failed() ? 1 : 0;
    }

    int done() {
        return done;
    }

    int failed() {
        return failed;
    }

    /** Whether the leaders have had their reruns. Those of an earlier run count for as long as no new trial leads. */
    boolean areComplete() {
        List<Trial> leaders = standings.hasReruns() ? leaders() : List.of();
        return !leaders.isEmpty()
                && standings.rerunsOf(leaders.get(0)) > 0
                && leaders.stream().allMatch(leader -> standings.rerunsOf(leader) >= configuration.confirm());
    }

    private List<Trial> leaders() {
        return standings.ranking().filter(canRun).limit(configuration.leaders()).toList();
    }
}
