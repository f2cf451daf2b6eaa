package io.github.camelmpi.report;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.support.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** A {@code report.html} under construction: one file, with no script and nothing to fetch. */
public final class HtmlReport {
    public static final String FILE = "report.html";

    private static final String FIGURE = "<div class=\"{}\"><span>{}</span><b>{}</b><span>{}</span></div>";

    private final HtmlBuilder page = new HtmlBuilder();

    /**
     * @param kind such as "Sweep"
     * @param task the task's name, or the program's command line
     */
    public HtmlReport(String kind, String task, String subtitle) throws IOException {
        page.add("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>{} of {}</title>
                """, kind, HtmlBuilder.shortened(task, 60));
        try (InputStream css = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            page.add("<style>\n" + new String(css.readAllBytes(), StandardCharsets.UTF_8)
                    + "</style></head><body><main>\n");
        }
        page.add("<h1>{} report</h1><p><code>{}</code><br>{}</p>\n", kind, HtmlBuilder.shortened(task, 400), subtitle);
    }

    /** For the sections that are the caller's own. */
    public HtmlBuilder body() {
        return page;
    }

    /** Adds the row of figures: the one that matters most, and then the count, the time and the ranks. */
    public void figures(
            String leadTitle, String lead, String leadNote, long count, FailureList failures, Timeline timeline) {
        page.add("<div class=\"figures\">");
        page.add(FIGURE, "lead", leadTitle, lead, leadNote);
        page.add(FIGURE, "", capitalised(timeline.noun()) + "s", NumberText.count(count), failures.summary());
        page.add(
                FIGURE,
                "",
                "Time",
                Durations.format(timeline.elapsed()),
                "median " + timeline.noun() + " " + Durations.format(timeline.median()));
        page.add(FIGURE, "", "Ranks", NumberText.count(timeline.ranks()), timeline.busyPercent() + "% busy");
        page.add("</div>\n");
    }

    /** Adds the timeline and the failures, and returns the page. */
    public String finish(Timeline timeline, FailureList failures) {
        if (timeline.ranks() > 0) {
            page.add(
                    "<section><h2>Timeline</h2><p>What each rank ran.{}",
                    timeline.hasPauses() ? " Dashes mark a pause that is cut out." : "");
            timeline.statuses()
                    .forEach(status -> page.add(
                            "<span class=\"key {}\">{}</span>", status, status.replace("timeout", "timed out")));
            page.add("</p>{}</section>\n", timeline.draw());
        }
        failures.addTo(page);
        return page.add("</main></body></html>\n").toString();
    }

    static String capitalised(String noun) {
        return noun.substring(0, 1).toUpperCase(Locale.ROOT) + noun.substring(1);
    }
}
