package io.github.camelmpi.sweep.report;

import io.github.camelmpi.sweep.trial.Trial;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The report's failures, with those of one cause together. */
final class FailureList {

    private static final int MOST_CAUSES = 20;
    private static final int MOST_NUMBERS = 30;
    private static final Pattern COMMAND = Pattern.compile("^`.*` ");
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*([eE][-+]?\\d+)?");

    private FailureList() {}

    static HtmlBuilder of(SweepSnapshot sweep) {
        List<List<Trial>> causes = sweep.trials().stream()
                .filter(trial -> !trial.succeeded())
                .collect(Collectors.groupingBy(
                        trial -> NUMBER.matcher(headline(trial)).replaceAll("#"),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(alike -> -alike.size()))
                .toList();
        HtmlBuilder section = new HtmlBuilder().add("<section><h2>Failures</h2>");
        section.add(causes.isEmpty() ? "<p>None.</p>" : "<p>By cause, each with its first trial.</p>");
        for (int i = 0; i < Math.min(MOST_CAUSES, causes.size()); i++) {
            cause(section, sweep, causes.get(i), i == 0);
        }
        if (causes.size() > MOST_CAUSES) {
            section.add("<p>Rarer causes ({}) are in trials.csv.</p>", ValueText.count(causes.size() - MOST_CAUSES));
        }
        return section.add("</section>\n");
    }

    /** The last line of the error, where a program's traceback names its cause, without the command line. */
    private static String headline(Trial trial) {
        String error = trial.error().strip();
        return COMMAND.matcher(error.substring(error.lastIndexOf('\n') + 1)).replaceFirst("");
    }

    private static void cause(HtmlBuilder section, SweepSnapshot sweep, List<Trial> alike, boolean open) {
        Trial first = alike.get(0);
        String numbers = alike.stream()
                .limit(MOST_NUMBERS)
                .map(trial -> Integer.toString(trial.number()))
                .collect(Collectors.joining(", ", "", alike.size() > MOST_NUMBERS ? ", …" : ""));
        section.add(open ? "<details open>" : "<details>");
        section.add(
                "<summary class=\"{}\"><b>{} ×</b> {}</summary><p>Trial {}: {}</p><pre>{}</pre>",
                first.status().label(),
                ValueText.count(alike.size()),
                HtmlBuilder.shortened(headline(first), 140),
                first.number(),
                HtmlBuilder.shortened(ValueText.assignments(sweep.parameters(first)), 1000),
                HtmlBuilder.shortened(first.error(), 8000));
        section.add(alike.size() > 1 ? "<p>Trials " + numbers + "</p></details>\n" : "</details>\n");
    }
}
