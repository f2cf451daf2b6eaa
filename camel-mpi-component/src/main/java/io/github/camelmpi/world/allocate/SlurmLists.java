package io.github.camelmpi.world.allocate;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the short forms in which Slurm's variables list nodes, and numbers for each node. */
public final class SlurmLists {

    private static final Pattern COUNT = Pattern.compile("(\\d{1,9})(?:\\(x(\\d{1,6})\\))?");
    private static final Pattern NAME = Pattern.compile("(?:[^,\\[]|\\[[^]]*])++");
    private static final Pattern BRACKETS = Pattern.compile("\\[([\\d,-]+)]");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private SlurmLists() {}

    /** {@code 4(x3),2} is 4, 4, 4 and 2. */
    static List<Integer> counts(String list) {
        return COUNT.matcher(list)
                .results()
                .flatMap(term -> Collections.nCopies(
                        term.group(2) == null ? 1 : Integer.parseInt(term.group(2)), Integer.valueOf(term.group(1)))
                        .stream())
                .toList();
    }

    /** {@code gpu[08-09,12],login} is gpu08, gpu09, gpu12 and login. */
    public static List<String> names(String list) {
        return NAME.matcher(list)
                .results()
                .flatMap(name -> expand(name.group()))
                .toList();
    }

    private static Stream<String> expand(String name) {
        Matcher brackets = BRACKETS.matcher(name);
        if (!brackets.find()) {
            return Stream.of(name);
        }
        String before = name.substring(0, brackets.start());
        String after = name.substring(brackets.end());
        return RANGE.matcher(brackets.group(1))
                .results()
                .flatMap(SlurmLists::numbers)
                .flatMap(number -> expand(before + number + after));
    }

    private static Stream<String> numbers(MatchResult range) {
        String first = range.group(1);
        int last = Integer.parseInt(range.group(2) == null ? first : range.group(2));
        return IntStream.rangeClosed(Integer.parseInt(first), last)
                .mapToObj(number -> String.format(Locale.ROOT, "%0" + first.length() + "d", number));
    }
}
