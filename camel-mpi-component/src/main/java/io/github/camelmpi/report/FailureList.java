package io.github.camelmpi.report;

import io.github.camelmpi.support.ErrorTally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A report's failures. Those of one cause are listed together. */
public final class FailureList {
    private static final int MOST_KEPT = 1000;
    private static final int MOST_CAUSES = 20;
    private static final int MOST_NUMBERS = 30;

    private record Cause(String status, String error, String input, List<Long> numbers, AtomicLong count) {}

    private final String noun;
    private final String table;
    private final Map<String, Cause> causes = new LinkedHashMap<>();
    private long count;
    private long timeouts;

    /**
     * @param noun what has failed, such as "trial"
     * @param table the file that lists them all
     */
    public FailureList(String noun, String table) {
        this.noun = noun;
        this.table = table;
    }

    public void add(long number, String status, String error, Supplier<String> input) {
        count++;
        timeouts += status.equals("timeout") ? 1 : 0;
        Cause cause = causes.computeIfAbsent(
                ErrorTally.cause(error),
                first -> causes.size() < MOST_KEPT
                        ? new Cause(
                                status,
                                error,
                                HtmlBuilder.shortened(input.get(), 1000),
                                new ArrayList<>(),
                                new AtomicLong())
                        : null);
        if (cause != null && cause.count().incrementAndGet() <= MOST_NUMBERS) {
            cause.numbers().add(number);
        }
    }

    public long count() {
        return count;
    }

    String summary() {
        return NumberText.count(count - timeouts) + " failed, " + NumberText.count(timeouts) + " timed out";
    }

    void addTo(HtmlBuilder page) {
        List<Cause> commonest = causes.values().stream()
                .sorted(Comparator.comparingLong(cause -> -cause.count().get()))
                .toList();
        page.add("<section><h2>Failures</h2>");
        page.add("<p>{}</p>", commonest.isEmpty() ? "None." : "By cause, each with its first " + noun + ".");
        for (int i = 0; i < Math.min(MOST_CAUSES, commonest.size()); i++) {
            add(commonest.get(i), i == 0, page);
        }
        if (commonest.size() > MOST_CAUSES) {
            page.add(
                    "<p>Rarer causes ({}{}) are in {}.</p>",
                    NumberText.count(commonest.size() - MOST_CAUSES),
                    commonest.size() == MOST_KEPT ? " or more" : "",
                    table);
        }
        page.add("</section>\n");
    }

    private void add(Cause cause, boolean open, HtmlBuilder page) {
        long alike = cause.count().get();
        String title = HtmlReport.capitalised(noun);
        page.add(open ? "<details open>" : "<details>");
        page.add(
                "<summary class=\"{}\"><b>{} ×</b> {}</summary><p>{} {}: {}</p><pre>{}</pre>",
                cause.status(),
                NumberText.count(alike),
                HtmlBuilder.shortened(ErrorTally.headline(cause.error()), 140),
                title,
                cause.numbers().get(0),
                cause.input(),
                HtmlBuilder.shortened(cause.error(), 8000));
        if (alike > 1) {
            page.add(
                    "<p>{}s {}</p>",
                    title,
                    cause.numbers().stream()
                            .map(String::valueOf)
                            .collect(Collectors.joining(", ", "", alike > MOST_NUMBERS ? ", …" : "")));
        }
        page.add("</details>\n");
    }
}
