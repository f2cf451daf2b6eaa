package io.github.camelmpi.support;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Counts errors by cause: errors are alike if their headlines differ only in numbers. Any thread may use it. */
public final class ErrorTally {
    private static final int MOST_CAUSES = 1000;
    private static final int LONGEST_HEADLINE = 300;
    private static final Pattern COMMAND = Pattern.compile("^`.*` ");
    private static final String RULE = "-".repeat(74);

    /** What says nothing of the cause: Open MPI's advice between two rules, its backtraces, and our own lead-in. */
    private static final Pattern BOILERPLATE = Pattern.compile("(?ms)^-{74}$(.*?^-{74}$)?"
            + "|^\\[[\\w.-]+:\\d+] (\\*{3}|\\[ ?\\d+]|Signal|Failing at)[^\\n]*|; its standard error ends:$");

    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*([eE][-+]?\\d+)?");

    /** So many errors like the one with this headline. */
    public record Count(String headline, long count) {}

    private final Map<String, Count> counts = new LinkedHashMap<>();

    /** The last line of an error, where a program's traceback names its cause, without the command line. */
    public static String headline(String error) {
        // Only the end of standard error is kept, so the first block of advice may have lost its opening rule.
        long rules = error.lines().filter(RULE::equals).count();
        String whole = rules > 1 && rules % 2 == 1 ? error.replaceFirst("\n", "\n" + RULE + "\n") : error;
        String text = BOILERPLATE.matcher(whole).replaceAll("").strip();
        String line =
                COMMAND.matcher(text.substring(text.lastIndexOf('\n') + 1)).replaceFirst("");
        return line.substring(0, Math.min(line.length(), LONGEST_HEADLINE));
    }

    /** The same text for errors that are alike. */
    public static String cause(String error) {
        return NUMBER.matcher(headline(error)).replaceAll("#");
    }

    public void add(String error) {
        add(error, 1);
    }

    /** Once there are a thousand causes, further ones are left out. */
    public synchronized void add(String error, long times) {
        String cause = cause(error);
        Count before = counts.get(cause);
        if (before != null) {
            counts.put(cause, new Count(before.headline(), before.count() + times));
        } else if (counts.size() < MOST_CAUSES) {
            counts.put(cause, new Count(headline(error), times));
        }
    }

    /** The five commonest, in that order. */
    public synchronized List<Count> commonest() {
        return counts.values().stream()
                .sorted(Comparator.comparingLong(count -> -count.count()))
                .limit(5)
                .toList();
    }
}
