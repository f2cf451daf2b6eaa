package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables of a sweep's report. A long value is abridged, wraps if it must, and is in its tooltip. */
record TrialTables(SweepSnapshot sweep, HtmlBuilder page) {

    private static final int MOST_RESULT_COLUMNS = 6;
    private static final int LONGEST_CELL = 32;
    private static final int LONGEST_TOOLTIP = 1000;
    private static final int LONGEST_UNBROKEN = 14;

    void trials(List<Trial> trials) {
        Goals goals = sweep.goals();
        List<String> judged = goals.otherFields();
        List<String> fields = trials.stream()
                .flatMap(trial -> trial.result().keySet().stream())
                .filter(field -> !field.equals(goals.lossField()) && !judged.contains(field))
                .distinct()
                .limit(MOST_RESULT_COLUMNS)
                .toList();
        page.add("<div class=\"scroll\"><table><thead><tr><th>trial</th>");
        cell("th", goals.lossField());
        judged.forEach(name -> cell("th", name));
        sweep.space().names().forEach(name -> cell("th", name));
        fields.forEach(name -> page.add("<th class=\"text\"><i>{}</i></th>", HtmlBuilder.shortened(name, 40)));
        page.add("<th>time</th></tr></thead><tbody>\n");
        for (Trial trial : trials) {
            page.add("<tr><td>{}</td><td>{}</td>", trial.number(), ValueText.brief(trial.loss()));
            judged.forEach(name -> cell("td", goals.value(trial, name)));
            Map<String, @Nullable Object> parameters = sweep.parameters(trial);
            sweep.space().names().forEach(name -> cell("td", parameters.getOrDefault(name, "")));
            Map<String, @Nullable Object> result = trial.result();
            fields.forEach(name -> cell("td", Objects.requireNonNullElse(result.get(name), "")));
            page.add("<td>{}</td></tr>\n", Durations.format(trial.duration()));
        }
        page.add("</tbody></table></div>");
    }

    void confirmations() {
        page.add(
                "<div class=\"scroll\"><table><thead><tr><th>trial</th><th>mean ± sd</th><th>reruns</th><th>failed</th>"
                        + "<th>first run</th></tr></thead><tbody>\n");
        for (Confirmation each : sweep.findings().confirmations()) {
            page.add(
                    "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td>",
                    each.leader().number(),
                    ValueText.spread(each),
                    each.reruns().size(),
                    each.failures(),
                    ValueText.brief(each.leader().loss()));

            page.add("</tr>\n");
        }
        page.add("</tbody></table></div>");
    }

    private void cell(String tag, @Nullable Object value) {
        String text = ValueText.brief(value);
        if (text.length() <= LONGEST_UNBROKEN) {
            page.add("<{}>{}</{}>", tag, text, tag);
        } else {
            page.add(
                    "<{} class=\"text\" title=\"{}\">{}</{}>",
                    tag,
                    HtmlBuilder.shortened(text, LONGEST_TOOLTIP),
                    ValueText.abridged(text, LONGEST_CELL),
                    tag);
        }
    }
}
