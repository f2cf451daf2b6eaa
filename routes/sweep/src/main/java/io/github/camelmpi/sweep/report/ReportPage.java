package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.report.FailureList;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.report.HtmlReport;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.report.Timeline;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Domain;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.ValueType;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.ChoiceList;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A sweep's {@code report.html}. */
final class ReportPage {
    private static final int BEST_TRIALS = 10;
    private static final int MOST_RESULT_COLUMNS = 6;

    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final SweepSnapshot sweep;
    private final List<Trial> ranking;
    private final ChartAxis losses;
    private final HtmlReport report;
    private final HtmlBuilder page;

    ReportPage(SweepSnapshot sweep) throws IOException {
        this.sweep = sweep;
        ranking = sweep.trials().stream()
                .filter(Trial::succeeded)
                .sorted(sweep.direction().bestFirst())
                .toList();
        losses = ChartAxis.losses(
                ranking.stream().mapToDouble(Trial::loss).toArray(), sweep.direction() == Direction.MINIMIZE);
        report = new HtmlReport(
                "Sweep",
                sweep.objective(),
                sweep.direction().label() + " · solver " + sweep.solver() + " · seed " + sweep.seed() + " · "
                        + sweep.state());
        page = report.body();
    }

    String render() {
        Timeline timeline = new Timeline(
                "trial", sweep.trials().stream().map(ReportPage::bar).toList());
        FailureList failures = new FailureList("trial", ReportFiles.TRIALS);
        sweep.trials().stream()
                .filter(trial -> !trial.succeeded())
                .forEach(trial -> failures.add(
                        trial.number(),
                        trial.status().label(),
                        trial.error(),
                        () -> ValueText.assignments(sweep.parameters(trial))));
        Optional<Trial> best = ranking.stream().findFirst();
        report.figures(
                "Best loss",
                best.map(trial -> ValueText.brief(trial.loss())).orElse("none"),
                best.map(trial -> "trial " + trial.number()).orElse("no trial succeeded"),
                sweep.trials().size(),
                failures,
                timeline);
        if (!ranking.isEmpty()) {
            history();
            parameters();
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

    private void history() {
        List<Trial> trials = sweep.trials();
        ChartAxis numbers =
                ChartAxis.linear(0, Math.max(1, trials.get(trials.size() - 1).number()), true);
        long offChart =
                ranking.stream().filter(trial -> !losses.shows(trial.loss())).count();
        page.add(
                "<section><h2>Loss history</h2><p>Loss by trial{}.{}<span class=\"key winner\">best so far</span>",
                losses.logarithmic() ? ", on a log scale" : "",
                offChart == 0 ? "" : " Outliers (" + NumberText.count(offChart) + ") are drawn at the edge.");
        if (ranking.size() < trials.size()) {
            page.add("<span class=\"key failed\">no loss</span>");
        }
        LossChart chart = new LossChart(sweep, losses, numbers, Trial::number, 1080, 340);
        page.add("</p>{}</section>\n", chart.draw("Loss history", true));
    }

    private void parameters() {
        page.add("<section><h2>Loss against each parameter</h2><p>The stronger the blue, the later the trial.</p>");
        page.add("<div class=\"parameters\">");
        for (Parameter parameter : sweep.space().parameters()) {
            page.add(
                    "<figure><figcaption>{} <span>{} · best {}</span></figcaption>{}</figure>\n",
                    parameter.name(),
                    parameter.domain(),
                    cell(sweep.parameters(ranking.get(0)).get(parameter.name())),
                    new LossChart(sweep, losses, axis(parameter), place(parameter), 360, 240)
                            .draw("Loss against " + parameter.name(), false));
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

    /** A trial's place on a parameter's axis. Trials of one category are spread sideways, so that they can be seen. */
    private static ToDoubleFunction<Trial> place(Parameter parameter) {
        return trial -> {
            Object value = trial.parameters().get(parameter.name());
            return parameter instanceof Choice choice
                    ? choice.choices().indexOf(value) + 0.6 * (trial.number() * GOLDEN_RATIO % 1 - 0.5)
                    : ((Number) Objects.requireNonNull(value)).doubleValue();
        };
    }

    private void bestTrials() {
        List<Trial> bestTrials = ranking.subList(0, Math.min(BEST_TRIALS, ranking.size()));
        List<String> fields = bestTrials.stream()
                .flatMap(trial -> trial.result().keySet().stream())
                .distinct()
                .limit(MOST_RESULT_COLUMNS)
                .toList();
        page.add("<section><h2>Best trials</h2><div class=\"scroll\"><table><thead><tr><th>trial</th><th>loss</th>");
        sweep.space().names().forEach(name -> page.add("<th>{}</th>", name));
        fields.forEach(name -> page.add("<th><i>{}</i></th>", HtmlBuilder.shortened(name, 40)));
        page.add("<th>time</th></tr></thead><tbody>\n");
        for (Trial trial : bestTrials) {
            page.add("<tr><td>{}</td><td>{}</td>", trial.number(), ValueText.brief(trial.loss()));
            Map<String, @Nullable Object> parameters = sweep.parameters(trial);
            sweep.space().names().forEach(name -> page.add("<td>{}</td>", cell(parameters.get(name))));
            Map<String, @Nullable Object> result = trial.result();
            fields.forEach(name -> page.add("<td>{}</td>", cell(Objects.requireNonNullElse(result.get(name), ""))));
            page.add("<td>{}</td></tr>\n", Durations.format(trial.duration()));
        }
        page.add("</tbody></table></div></section>\n");
    }

    private static String cell(@Nullable Object value) {
        return HtmlBuilder.shortened(ValueText.brief(value), 40);
    }
}
