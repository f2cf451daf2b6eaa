package io.github.camelmpi.weights.input;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Words what a reader passed over, however much of it there is. */
final class Notices {

    private static final int SHOWN = 10;

    private Notices() {}

    /** @param kind column or key */
    static String ignored(Object source, String kind, Collection<String> ignored, Collection<String> known) {
        return source + ": ignoring the " + kind + (ignored.size() == 1 ? " " : "s ") + list(List.copyOf(ignored))
                + "; the known ones are " + String.join(", ", known);
    }

    static String list(List<String> items) {
        return items.stream().limit(SHOWN).collect(Collectors.joining(", "))
                + (items.size() > SHOWN ? " and " + (items.size() - SHOWN) + " more" : "");
    }
}
