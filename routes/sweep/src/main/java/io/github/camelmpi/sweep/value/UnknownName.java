package io.github.camelmpi.sweep.value;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the refusal of a name that is not among the known ones. */
public final class UnknownName {

    private UnknownName() {}

    /** For example {@code unknown solver "tep"; did you mean "tpe"? Expected one of: grid, tpe}. */
    public static String message(String kind, String name, Collection<String> known) {
        String hint = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
                .filter(nearest -> 4 * distance(name, nearest) <= 3 * Math.max(name.length(), nearest.length()))
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse(".");
        return "unknown " + kind + " \"" + name + "\"" + hint + " Expected one of: " + String.join(", ", known);
    }

    /** The number of edits between two names. The same letters in another order, or a longer form, count as one. */
    private static int distance(String typed, String known) {
        String a = typed.toLowerCase(Locale.ROOT);
        String b = known.toLowerCase(Locale.ROOT);
        int edits = LevenshteinDistance.getDefaultInstance().apply(a, b);
        boolean shuffled =
                Arrays.equals(a.chars().sorted().toArray(), b.chars().sorted().toArray());
        boolean prefix = Math.min(a.length(), b.length()) >= 3 && (a.startsWith(b) || b.startsWith(a));
        return shuffled || prefix ? Math.min(edits, 1) : edits;
    }
}
