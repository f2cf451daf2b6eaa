package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.report.FailureList;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.report.Timeline;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Domain;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.ValueType;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.ChoiceList;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sweep's {@code report.html}. */
final class ReportPage {

    private static final int BEST_TRIALS = 10;
    private static final int MOST_OF_FRONT = 12;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final SweepSnapshot sweep;
    private final Goals goals;
    private final Findings trials;

    /** The trials that have a loss. */
    private final List<Trial> scored;

    private final ChartAxis losses;
    private final HtmlReport report;
    private final HtmlBuilder page;
    private final TrialTables tables;

    ReportPage(SweepSnapshot sweep) throws IOException {
        this.sweep = sweep;
        goals = sweep.goals();
        trials = sweep.findings();
        scored = trials.stream().filter(trial -> Double.isFinite(trial.loss())).toList();
        losses = axis(goals.lossField());
        String aim = goals.objectives().isEmpty() ? goals.direction().label() : goals.describeObjectives();
        report = new HtmlReport(
                "Sweep",
                sweep.objective(),
                aim + " · solver " + sweep.solver() + " · seed " + sweep.seed() + " · " + sweep.state());
        page = report.body();
        tables = new TrialTables(sweep, page);
    }

    String render() {
        List<Trial> all = trials.withReruns();
        Timeline timeline =
                new Timeline("trial", all.stream().map(ReportPage::bar).toList());
        FailureList failures = new FailureList("trial", ReportFiles.TRIALS);
        all.stream()
                .filter(Trial::failed)
                .forEach(trial -> failures.add(
                        trial.number(),
                        trial.status().label(),
                        trial.error(),
                        () -> ValueText.assignments(sweep.parameters(trial))));
        Optional<Trial> best = trials.best();
        report.figures(
                "Best " + goals.lossField(),
                best.map(trial -> ValueText.brief(trial.loss())).orElse("none"),
                best.map(trial -> "trial " + trial.number()).orElse("no trial succeeded")
                        + trials.confirmationOfBest()
                                .map(reruns -> "; reruns " + ValueText.spread(reruns))
                                .orElse(""),
                all.size(),
                failures,
                timeline);
        sweep.boundWarnings().forEach(warning -> page.add("<p class=\"warning\">T{}.</p>\n", warning.substring(1)));
        if (goals.hasSeveralObjectives() && best.isPresent()) {
            front();
        }
        if (!scored.isEmpty()) {
            history();
        }
        if (trials.hasCurves() && !trials.isEmpty()) {
            curves();
        }
        if (!scored.isEmpty()) {
            importance();
            parameters();
        }
        if (!goals.hasSeveralObjectives() && best.isPresent()) {
            bestTrials();
        }
        return report.finish(timeline, failures);
    }

    private static Timeline.Bar bar(Trial trial) {
        String status = trial.status().label();
        return new Timeline.Bar(
                trial.number(),
                trial.rank(),
                status,
                trial.succeeded() ? ValueText.brief(trial.loss()) : status,
                trial.start(),
                trial.duration());
    }

    private ChartAxis axis(String field) {
        return ChartAxis.losses(
                scored.stream().mapToDouble(trial -> goals.value(trial, field)).toArray(),
                goals.objectives().getOrDefault(field, goals.direction()) == Direction.MINIMIZE);
    }

    private void front() {
        List<String> fields = List.copyOf(goals.objectives().keySet());
        List<Trial> front = trials.front();
        page.add(
                "<section><h2>Pareto front</h2><p>The trials that no other beats in every objective; all {} are in {}."
                        + "<span class=\"key winner\">on the front</span></p><div class=\"{}\">",
                NumberText.count(front.size()),
                ReportFiles.PARETO,
                fields.size() > 2 ? "parameters" : "");
        for (int first = 0; first < fields.size(); first++) {
            for (String up : fields.subList(first + 1, fields.size())) {
                String across = fields.get(first);
                Plot plot = fields.size() > 2
                        ? new Plot(axis(across), axis(up), 360, 240)
                        : new Plot(axis(across), axis(up), Plot.WIDE, 420);
                TrialChart chart = new TrialChart(
                        sweep, plot, trial -> goals.value(trial, across), trial -> goals.value(trial, up));
                page.add(
                        "<figure><figcaption>{} <span>against</span> {}</figcaption>{}</figure>\n",
                        up,
                        across,
                        chart.draw(up + " against " + across, false));
            }
        }
        page.add("</div>");
        int rows = Math.min(MOST_OF_FRONT, front.size());
        tables.trials(IntStream.range(0, rows)
                .mapToObj(row -> front.get(row * (front.size() - 1) / Math.max(1, rows - 1)))
                .toList());
        page.add("</section>\n");
    }

    private void history() {
        ChartAxis numbers =
                ChartAxis.linear(0, Math.max(1, trials.get(trials.size() - 1).number()), true);
        long offChart =
                scored.stream().filter(trial -> !losses.shows(trial.loss())).count();
        page.add(
                "<section><h2>Loss history</h2><p>{} by trial{}.{}<span class=\"key winner\">best so far</span>",
                goals.objectives().isEmpty() ? "Loss" : goals.lossField(),
                losses.logarithmic() ? ", on a log scale" : "",
                offChart == 0 ? "" : " Outliers (" + NumberText.count(offChart) + ") are drawn at the edge.");
        keys(Trial.Status.PRUNED, Trial.Status.INFEASIBLE);
        if (trials.stream().anyMatch(Trial::failed)) {
            page.add("<span class=\"key failed\">no loss</span>");
        }
        TrialChart chart = new TrialChart(sweep, new Plot(numbers, losses, Plot.WIDE, 340), Trial::number, Trial::loss);
        page.add("</p>{}</section>\n", chart.draw("Loss history", true));
    }

    private void curves() {
        page.add(
                "<section><h2>Learning curves</h2><p>Reported loss by step{}.<span class=\"key winner\">best</span>",
                trials.size() > CurveChart.MOST_CURVES ? ", for a sample of the trials" : "");
        keys(Trial.Status.values());
        page.add("</p>{}</section>\n", new CurveChart(sweep).draw());
    }

    private void keys(Trial.Status... statuses) {
        for (Trial.Status status : statuses) {
            long count =
                    trials.stream().filter(trial -> trial.status() == status).count();
            if (count > 0) {
                page.add(
                        "<span class=\"key {}\">{} {}</span>", status.label(), NumberText.count(count), status.label());
            }
        }
    }

    /** A pruned trial counts with its last loss, without which the poor regions would be missing. */
    private void importance() {
        HtmlBuilder figures = new HtmlBuilder();
        List<String> names = sweep.space().names();
        for (String field : goals.objectives().isEmpty()
                ? List.of(Goals.LOSS)
                : goals.objectives().keySet()) {
            Direction direction = goals.objectives().getOrDefault(field, goals.direction());

            Importance.of(sweep.space(), scored, trial -> direction.cost(goals.value(trial, field)))
                    .ifPresent(shares -> {
                        figures.add(
                                "<figure><figcaption><span>for</span> {}</figcaption><div class=\"shares\">", field);
                        IntStream.range(0, shares.length)
                                .boxed()
                                .sorted(Comparator.comparingDouble(axis -> -shares[axis]))
                                .forEach(axis -> figures.add(
                                        "<span>{}</span><div><i style=\"width:{}%\"></i></div><b>{}%</b>",
                                        names.get(axis), 100 * shares[axis], Math.round(100 * shares[axis])));
                        figures.add("</div></figure>\n");
                    });
        }
        if (names.size() > 1 && !figures.toString().isEmpty()) {
            page.add(
                    "<section><h2>Importance</h2><p>Each parameter's share of the differences among these trials.</p>"
                            + "<div class=\"importance\">{}</div></section>\n",
                    figures);
        }
    }

    private void parameters() {
        page.add("<section><h2>Loss against each parameter</h2><p>The stronger the blue, the later the trial.</p>");
        page.add("<div class=\"parameters\">");
        Map<String, @Nullable Object> best =
                trials.best().map(sweep::parameters).orElse(Map.of());
        for (Parameter parameter : sweep.space().parameters()) {
            String name = parameter.name();
            page.add(
                    "<figure><figcaption>{} <span>{}{}</span></figcaption>{}</figure>\n",
                    name,
                    parameter.domain(),
                    best.containsKey(name) ? " · best " + ValueText.abridged(ValueText.brief(best.get(name)), 24) : "",
                    new TrialChart(sweep, new Plot(axis(parameter), losses, 360, 240), place(parameter), Trial::loss)
                            .draw("Loss against " + name, false));
        }
        page.add("</div></section>\n");
    }

    private static ChartAxis axis(Parameter parameter) {
        if (parameter instanceof Range range) {
            return range.domain() == Domain.LOGUNIFORM
                    ? ChartAxis.logarithmic(range.low(), range.high())
                    : ChartAxis.linear(range.low(), range.high(), range.type() == ValueType.INT);
        }
        ChoiceList choices = (ChoiceList) ((Choice) parameter).choices();
        return ChartAxis.categories(
                choices.written().stream().map(ValueText::brief).toList());
    }

    /** A trial's place on a parameter's axis, if it has one. Trials of one category are spread sideways, so that they can be seen. */
    private static ToDoubleFunction<Trial> place(Parameter parameter) {
        return trial -> {
            Object value = trial.parameters().get(parameter.name());
            if (!(parameter instanceof Choice choice)) {
                return value instanceof Number number ? number.doubleValue() : Double.NaN;
            }
            int index = trial.parameters().containsKey(parameter.name())
                    ? choice.choices().indexOf(value)
                    : -1;
            return index < 0 ? Double.NaN : index + 0.6 * (trial.number() * GOLDEN_RATIO % 1 - 0.5);
        };
    }

    private void bestTrials() {
        if (!trials.confirmations().isEmpty()) {
            page.add(
                    "<section><h2>Confirmed leaders</h2><p>Each was run again with fresh seeds. Its first run does not count.</p>");
            tables.confirmations();
            page.add("</section>\n");
        }
        page.add("<section><h2>Best trials</h2>");
        tables.trials(trials.stream()
                .filter(Trial::succeeded)
                .sorted(goals.direction().bestFirst())
                .limit(BEST_TRIALS)
                .toList());
        page.add("</section>\n");
    }
}
