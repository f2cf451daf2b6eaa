package io.github.camelmpi.sweep.report;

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
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** {@code report.html}: one file, with no script and nothing to fetch. */
final class ReportPage {

    private static final int BEST_TRIALS = 10;
    private static final int MOST_RESULT_COLUMNS = 6;
    private static final int MOST_CAUSES = 20;
    private static final int MOST_NUMBERS = 30;
    private static final Pattern COMMAND = Pattern.compile("^`.*` ");
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*([eE][-+]?\\d+)?");
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final SweepSnapshot sweep;
    private final List<Trial> ranking;
    private final ChartAxis losses;
    private final Timeline timeline;
    private final HtmlBuilder page = new HtmlBuilder();

    ReportPage(SweepSnapshot sweep) {
        this.sweep = sweep;
        ranking = sweep.trials().stream()
                .filter(Trial::succeeded)
                .sorted(sweep.direction().bestFirst())
                .toList();
        losses = ChartAxis.losses(
                ranking.stream().mapToDouble(Trial::loss).toArray(), sweep.direction() == Direction.MINIMIZE);
        timeline = new Timeline(sweep.trials());
    }

    String render() throws IOException {
        page.add("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>Sweep of {}</title>
                """, HtmlBuilder.shortened(sweep.objective(), 60));
        String css = IOUtils.toString(ReportPage.class.getResource("report.css"), StandardCharsets.UTF_8);
        page.add("<style>\n" + css + "</style></head><body><main>\n");
        page.add("<h1>Sweep report</h1><p><code>{}</code><br>", HtmlBuilder.shortened(sweep.objective(), 400));
        String direction = sweep.direction().label();
        page.add("{} · solver {} · seed {} · {}</p>\n", direction, sweep.solver(), sweep.seed(), sweep.state());
        figures();
        if (!ranking.isEmpty()) {
            history();
            parameters();
            bestTrials();
        }
        if (timeline.ranks() > 0) {
            ranks();
        }
        failures();
        return page.add("</main></body></html>\n").toString();
    }

    private void figures() {
        List<Trial> trials = sweep.trials();
        Optional<Trial> best = ranking.stream().findFirst();
        long timeouts = trials.stream()
                .filter(trial -> trial.status() == Trial.Status.TIMEOUT)
                .count();
        Duration median = trials.stream()
                .map(Trial::duration)
                .sorted()
                .skip(trials.size() / 2)
                .findFirst()
                .orElse(Duration.ZERO);
        String figure = "<div class=\"{}\"><span>{}</span><b>{}</b><span>{}</span></div>";
        page.add("<div class=\"figures\">");
        String bestLoss = best.map(trial -> ValueText.brief(trial.loss())).orElse("none");
        String bestTrial = best.map(trial -> "trial " + trial.number()).orElse("no trial succeeded");
        page.add(figure, "lead", "Best loss", bestLoss, bestTrial);
        long failed = trials.size() - ranking.size() - timeouts;
        String lost = ValueText.count(failed) + " failed, " + ValueText.count(timeouts) + " timed out";
        page.add(figure, "", "Trials", ValueText.count(trials.size()), lost);
        page.add(figure, "", "Time", Durations.format(timeline.elapsed()), "median trial " + Durations.format(median));
        page.add(figure, "", "Ranks", ValueText.count(timeline.ranks()), timeline.busyPercent() + "% busy");
        page.add("</div>\n");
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
                offChart == 0 ? "" : " Outliers (" + ValueText.count(offChart) + ") are drawn at the edge.");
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

    private void ranks() {
        page.add(
                "<section><h2>Timeline</h2><p>What each rank ran.{}<span class=\"key ok\">ok</span>"
                        + "<span class=\"key failed\">failed</span><span class=\"key timeout\">timed out</span></p>"
                        + "{}</section>\n",
                timeline.hasPauses() ? " Dashes mark a pause that is cut out." : "",
                timeline.draw());
    }

    /** Those of one cause are listed together. */
    private void failures() {
        Map<String, List<Trial>> byCause = new LinkedHashMap<>();
        for (Trial trial : sweep.trials()) {
            if (!trial.succeeded()) {
                String cause = NUMBER.matcher(headline(trial)).replaceAll("#");
                byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(trial);
            }
        }
        List<List<Trial>> causes = new ArrayList<>(byCause.values());
        causes.sort(Comparator.comparingInt(alike -> -alike.size()));
        page.add("<section><h2>Failures</h2>");
        page.add(causes.isEmpty() ? "<p>None.</p>" : "<p>By cause, each with its first trial.</p>");
        for (int i = 0; i < Math.min(MOST_CAUSES, causes.size()); i++) {
            cause(causes.get(i), i == 0);
        }
        if (causes.size() > MOST_CAUSES) {
            page.add("<p>Rarer causes ({}) are in trials.csv.</p>", ValueText.count(causes.size() - MOST_CAUSES));
        }
        page.add("</section>\n");
    }

    /** The last line of the error, where a program's traceback names its cause, without the command line. */
    private static String headline(Trial trial) {
        String error = trial.error().strip();
        return COMMAND.matcher(error.substring(error.lastIndexOf('\n') + 1)).replaceFirst("");
    }

    private void cause(List<Trial> alike, boolean open) {
        Trial first = alike.get(0);
        String numbers = alike.stream()
                .limit(MOST_NUMBERS)
                .map(trial -> Integer.toString(trial.number()))
                .collect(Collectors.joining(", ", "", alike.size() > MOST_NUMBERS ? ", …" : ""));
        page.add(open ? "<details open>" : "<details>");
        page.add(
                "<summary class=\"{}\"><b>{} ×</b> {}</summary><p>Trial {}: {}</p><pre>{}</pre>",
                first.status().label(),
                ValueText.count(alike.size()),
                HtmlBuilder.shortened(headline(first), 140),
                first.number(),
                HtmlBuilder.shortened(ValueText.assignments(sweep.parameters(first)), 1000),
                HtmlBuilder.shortened(first.error(), 8000));
        page.add(alike.size() > 1 ? "<p>Trials " + numbers + "</p></details>\n" : "</details>\n");
    }
}
