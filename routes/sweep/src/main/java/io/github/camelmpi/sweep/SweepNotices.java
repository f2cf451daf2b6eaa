package io.github.camelmpi.sweep;

import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.report.ValueText;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.store.SweepStore;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words what a sweep's user should know: before it starts, as its trials end, and at its end. */
final class SweepNotices {

    private final SweepConfiguration configuration;
    private final Objective objective;
    private final TrialPlanner planner;
    private final SweepListener listener;
    private @Nullable String firstFailure;
    private final Set<String> told = new HashSet<>();

    SweepNotices(SweepConfiguration configuration, Objective objective, TrialPlanner planner, SweepListener listener) {
        this.configuration = configuration;
        this.objective = objective;
        this.planner = planner;
        this.listener = listener;
    }

    void starting(SweepStore store, boolean startsFromAnother) {
        configuration.notices().forEach(listener::notice);
        Objective.ProgramCommand program = objective.program();
        if (program != null) {
            program.warnings(configuration.space().names(), store.folder().isPresent(), configuration.confirm() > 0)
                    .forEach(listener::notice);
            program.omissions(configuration.space()).forEach(listener::notice);
        }
        SweepHistory history = store.history();
        history.lastRun().ifPresent(last -> {
            listener.notice("resuming the sweep in " + store.folder().orElseThrow() + ": "
                    + history.finished().size() + " trials finished, "
                    + (history.interrupted().size() - history.reopened()) + " interrupted"
                    + (history.reopened() == 0 ? "" : ", " + history.reopened() + " failed ones to run again"));
            if (!last.objective().equals(objective.description())) {
                listener.notice("the earlier trials ran a different objective: " + last.objective());
            }
        });
        history.changes().forEach(listener::notice);
        if (planner.outside() > 0) {
            listener.notice(
                    planner.outside() + " earlier trials lie outside the present space; they stay in the results");
        }
        if (startsFromAnother) {
            listener.notice("starting from the " + planner.borrowed()
                    + " trials of the other sweep that fit this one's space and goals");
        }
        history.formatOneSpace().ifPresent(this::noteChoicesOf);
    }

    private void noteChoicesOf(SearchSpace searched) {
        for (int axis = 0; axis < searched.dimensions(); axis++) {
            Parameter parameter = searched.parameters().get(axis);
            String used = ValueText.choices(parameter);
            String declared =
                    ValueText.choices(configuration.space().parameters().get(axis));
            if (!used.equals(declared)) {
                listener.notice("parameter " + parameter.name() + ": the sweep goes on with the choices that it began"
                        + " with, " + used + "; in a new folder they would be " + declared);
            }
        }
    }

    void finished(Trial trial, Optional<Path> folderOnRanks) {
        if (planner.stopping().hasOverrun(trial.number()) && told.add("overrun")) {
            listener.notice(
                    "trial " + trial.number()
                            + " went beyond max_steps; such a trial is stopped, and counts with its loss up to there, not with its result");
        }
        if (trial.failed() && firstFailure == null) {
            firstFailure = describe(trial, folderOnRanks);
            listener.notice(firstFailure);
        }
        Curve curve = planner.stopping().curves().get(trial.number());
        if (configuration.pruner().isPresent()
                && trial.succeeded()
                && curve != null
                && isFarFrom(curve, trial.loss())
                && told.add("quantity")) {
            listener.notice("trial " + trial.number() + " ended with " + ValueText.brief(trial.loss())
                    + ", far from what it reported, lastly " + ValueText.brief(curve.lastLoss())
                    + "; the pruner takes reports for the quantity to "
                    + configuration.direction().label());
        }
        boolean needsReports =
                configuration.pruner().isPresent() || configuration.stepBudget().isPresent();
        if (needsReports && !trial.failed() && curve == null && told.add("silence")) {
            listener.notice(
                    "trial " + trial.number() + " reported no step, so it could not be pruned or its steps counted; "
                            + (objective.program() == null
                                    ? "call context.report"
                                    : "match its lines with --report-regex, or print {\"report\": {\"step\": 1, \"loss\": 0.5}}"));
        }
    }

    /** Whether a result differs by more than a quarter from both the last report and the best. */
    private boolean isFarFrom(Curve curve, double result) {
        Direction direction = configuration.direction();
        double best = direction.cost(IntStream.range(0, curve.size())
                .mapToDouble(index -> direction.cost(curve.loss(index)))
                .min()
                .orElseThrow());
        return DoubleStream.of(curve.lastLoss(), best)
                .allMatch(loss -> Math.abs(loss - result) > Math.max(Math.abs(loss), Math.abs(result)) / 4);
    }

    void ended(SweepSnapshot sweep) {
        Findings findings = sweep.findings();
        sweep.boundWarnings().forEach(listener::notice);
        findings.best()
                .filter(best -> !planner.isInSpace(best))
                .ifPresent(best ->
                        listener.notice("the best trial, " + best.number() + ", lies outside the present space"));
        findings.confirmationOfBest()
                .ifPresent(best -> listener.notice("trial " + best.leader().number() + " is the best by its reruns: "
                        + ValueText.spread(best) + "; its first run gave "
                        + ValueText.brief(best.leader().loss())));
        if (configuration.confirm() > 0 && findings.confirmationOfBest().isEmpty()) {
            listener.notice("no rerun succeeded, so the best trial is not confirmed");
        }
        if (sweep.goals().hasSeveralObjectives()) {
            listener.notice("the Pareto front has " + findings.front().size()
                    + " of the trials; the one that counts as best has the best "
                    + sweep.goals().lossField());
        }
    }

    /** Why a sweep has no best trial. */
    SweepFailedException failure(List<Trial> trials, boolean hasFolder, Optional<Path> folderOnRanks) {
        if (trials.isEmpty()) {
            return new SweepFailedException("the solver " + configuration.solver() + " proposed no point");
        }
        Goals goals = planner.goals();
        Optional<Trial> nearest = trials.stream()
                .filter(trial -> trial.status() == Trial.Status.INFEASIBLE)
                .min(Comparator.comparingDouble(trial -> goals.evaluate(trial).violation()));
        if (nearest.isPresent()) {
            return new SweepFailedException("no trial of " + trials.size()
                    + " met the constraints; the nearest was trial "
                    + nearest.get().number() + ", with "
                    + goals.constraints().stream()
                            .map(bound ->
                                    bound.field() + "=" + ValueText.brief(goals.value(nearest.get(), bound.field())))
                            .collect(Collectors.joining(" ")));
        }
        String what = planner.hasGivenUp()
                ? "the first " + TrialPlanner.GIVE_UP_AFTER + " trials all failed, so the sweep stopped"
                : "no trial of " + trials.size() + " succeeded";
        String advice = hasFolder ? " (failed trials are not run again without --retry-failed, or retryFailed)" : "";
        return new SweepFailedException(Optional.ofNullable(firstFailure)
                .or(() ->
                        trials.stream().filter(Trial::failed).findFirst().map(trial -> describe(trial, folderOnRanks)))
                .map(first -> what + advice + "; " + first)
                .orElse(what + ": all were pruned"));
    }

    private String describe(Trial failure, Optional<Path> folderOnRanks) {
        String error = failure.error();
        int number = failure.number();
        Map<String, @Nullable Object> parameters = planner.space().asWritten(failure.parameters());
        // An error from the journal is only text. A program's own begins with its command line.
        String command = objective.program() == null || error.startsWith("`")
                ? ""
                : "`"
                        + objective
                                .program()
                                .lineOf(
                                        Objective.variables(
                                                number,
                                                planner.seedOf(number),
                                                parameters,
                                                planner.space(),
                                                folderOnRanks),
                                        parameters)
                        + "`: ";
        return ControlCharacters.escape("trial " + number + " (" + ValueText.assignments(parameters) + ") "
                + (failure.status() == Trial.Status.TIMEOUT ? "timed out: " : "failed: ") + command + error);
    }
}
