package io.github.camelmpi.support.program;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a {@code {name}} that was meant to be replaced from the braces of a shell, awk, sed, jq or an f-string. */
public final class UnknownPlaceholders {

    /** A shell has ${name}, curl has %{name} and git has @{name}. */
    private static final Pattern CANDIDATE = Pattern.compile("(?<![$%@])\\{([\\p{L}_][\\p{L}\\d_.-]*)}");

    /** As a table's columns are often called: dose (mg), t[s] or 2nd. */
    private static final Pattern FREE_TEXT = Pattern.compile("(?<![$%@])\\{([^{}]*\\p{L}[^{}]*)}");

    private static final Set<String> AWK_STATEMENTS = Set.of("print", "next", "nextfile", "exit", "getline");
    private static final Pattern HAS_OWN_BRACES = Pattern.compile("(.*/)?([gmn]?awk|sed|[jy]q)");

    /** A name after a dollar sign, between spaces, or with one of Python's conversions and formats. */
    private static final Pattern LOOKALIKE = Pattern.compile("(?<![%@])\\$?\\{\\s*(?<name>[\\p{L}_][\\p{L}\\d_.-]*)\\s*"
            + "((![rsa])?(:(.?[<>=^])?[+-]?#?\\d*[,_]?(\\.\\d+)?[b-gnosxEFGX%]?)?)}");

    private static final Pattern RUNS_OWN_BRACES = Pattern.compile("(?<![\\w.-])([gmn]?awk|sed|[jy]q)\\s");

    private UnknownPlaceholders() {}

    /** The names in a command's arguments that look like placeholders and are not among the known ones. */
    public static List<String> in(List<String> words, Collection<String> known) {
        boolean ownBraces = HAS_OWN_BRACES.matcher(words.get(0)).matches();
        Set<String> unknown = new LinkedHashSet<>();
        for (String word : words.subList(1, words.size())) {
            for (Matcher match = CANDIDATE.matcher(word); match.find(); ) {
                String name = match.group(1);
                if (!known.contains(name)
                        && !AWK_STATEMENTS.contains(name)
                        && !isAssigned(name, word)
                        && (!ownBraces || isMisspelt(name, known))) {
                    unknown.add(name);
                }
            }
        }
        return List.copyOf(unknown);
    }

    /** Text such as <code>${x}</code>, <code>{ x }</code> and <code>{x:03d}</code> in the arguments, each with its name. */
    public static Map<String, String> lookalikes(List<String> words) {
        Map<String, String> found = new LinkedHashMap<>();
        for (String word : words.subList(1, words.size())) {
            boolean ownBraces = HAS_OWN_BRACES.matcher(words.get(0)).matches()
                    || RUNS_OWN_BRACES.matcher(word).find();
            for (Matcher match = LOOKALIKE.matcher(word); match.find(); ) {
                String name = match.group("name");
                boolean plain = match.group().endsWith("{" + name + "}");
                if (match.group().startsWith("$") ? plain : !plain && !ownBraces && !isAssigned(name, word)) {
                    found.put(match.group(), name);
                }
            }
        }
        return found;
    }

    /** The known name that has most of the same letters. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        return known.stream().min(Comparator.comparingInt(candidate -> difference(name, candidate)));
    }

    private static boolean isMisspelt(String name, Collection<String> known) {
        return known.stream().anyMatch(candidate -> 2 * difference(name, candidate) < name.length());
    }

    /** Whether the word is a script with a variable of that name, as in {@code for i in x: print(f"{i}")}. */
    private static boolean isAssigned(String name, String word) {
        String variable = Pattern.quote(name.split("\\.", 2)[0]);
        return Pattern.compile("(?<![\\w{.-])" + variable + "(\\s*=(?!\\s*\\{)|(,\\s*\\w+)*\\s+in\\s)")
                .matcher(word)
                .find();
    }

    /** How many letters the one name has that the other lacks, whichever has more. */
    private static int difference(String one, String other) {
        StringBuilder unmatched = new StringBuilder(other.toLowerCase(Locale.ROOT));
        int missing = 0;
        for (char letter : one.toLowerCase(Locale.ROOT).toCharArray()) {
            int at = unmatched.indexOf(String.valueOf(letter));
            if (at < 0) {
                missing++;
            } else {
                unmatched.deleteCharAt(at);
            }
        }
        return Math.max(missing, unmatched.length());
    }

    /** The text in the arguments that was surely meant for one of the known names, each with that name. */
    public static Map<String, String> nearMisses(List<String> words, Collection<String> known) {
        Map<String, String> found = new LinkedHashMap<>();
        for (String name : in(words, known)) {
            nearest(name, known)
                    .filter(nearest -> isMisspelt(name, known))
                    .ifPresent(nearest -> found.put("{" + name + "}", nearest));
        }
        lookalikes(words).forEach((text, name) -> {
            if (!text.startsWith("$") && known.contains(name)) {
                found.put(text, name);
            }
        });
        for (String word : words.subList(1, words.size())) {
            FREE_TEXT
                    .matcher(word)
                    .results()
                    .filter(match -> !known.contains(match.group(1))
                            && !CANDIDATE.matcher(match.group()).matches())
                    .filter(match -> !LOOKALIKE.matcher(match.group()).matches())
                    .forEach(match -> nearest(match.group(1), known)
                            .filter(nearest ->
                                    !CANDIDATE.matcher("{" + nearest + "}").matches()
                                            || match.group(1).matches("\\p{L}\\S* .+"))
                            .filter(nearest -> 4 * difference(match.group(1), nearest) < nearest.length())
                            .ifPresent(nearest -> found.put(match.group(), nearest)));
        }
        return found;
    }
}
