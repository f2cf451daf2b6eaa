package io.github.camelmpi.rank.program;

import io.github.camelmpi.rank.program.process.ProgramWarnings;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.support.program.UnknownPlaceholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each {@code {name}} in a program's arguments its value, and warns of likely mistakes. A sweep warns of unknown
 * names itself, before its first trial.
 */
final class Placeholders {

    private final List<String> words;
    private final ProgramWarnings warnings;
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, String> lookalikes;

    /** The names that a warning may still be due for. */
    private final List<String> unreported;

    Placeholders(List<String> words, ProgramWarnings warnings) {
        this.words = words;
        this.warnings = warnings;
        CommandLines.fill(words, names::add);
        lookalikes = UnknownPlaceholders.lookalikes(words);
        unreported = new ArrayList<>(names);
    }

    /** A field of the input comes before a variable of the same name. */
    List<String> fill(@Nullable Object input, byte[] json, Map<String, String> variables) {
        // A large input is parsed only for a command that needs it.
        if (names.isEmpty()) {
            return words;
        }
        Map<String, @Nullable Object> values = new HashMap<>(variables);
        Map<?, ?> fields = input instanceof Map<?, ?> map ? map : JsonReader.fields(json);
        fields.forEach((name, value) -> values.put(String.valueOf(name), value));
        if (!TrialVariables.isTrial(variables) && !values.keySet().containsAll(unreported)) {
            warnOfUnknown(values.keySet());
        }
        lookalikes.forEach((text, name) -> {
            if (values.containsKey(name)) {
                warnOfLookalike(text, name);
            }
        });
        return CommandLines.fill(
                CommandLines.without(words, TrialVariables.inactive(variables)),
                name -> values.containsKey(name) ? JsonBinding.WRITER.argument(values.get(name)) : null);
    }

    /** For a command that is never filled in. */
    void warnOfFields(byte[] input, Map<String, String> variables) {
        if (!names.isEmpty() && !TrialVariables.isTrial(variables)) {
            JsonReader.fields(input).keySet().stream()
                    .map(String::valueOf)
                    .filter(names::contains)
                    .forEach(name -> warn(name, "a persistent program reads its input from standard input"));
        }
    }

    private void warnOfUnknown(Set<String> known) {
        for (String name : UnknownPlaceholders.in(words, known)) {
            String reason = UnknownPlaceholders.nearest(name, known)
                    .map(nearest -> "an input has no field of that name; its nearest is \"" + nearest + "\"")
                    .orElse("an input has no fields");
            warn(name, reason);
        }
        unreported.retainAll(known);
    }

    private void warnOfLookalike(String text, String name) {
        String effect = text.startsWith("$")
                ? "becomes a dollar sign and the value of " + name + "; for a shell's variable, write $" + name
                : "stays as it is: only {" + name + "}, without spaces or a format, is replaced";
        warnings.warn(text, "has " + text + " in an argument, which " + effect);
    }

    private void warn(String name, String reason) {
        warnings.warn("{" + name + "}", "has {" + name + "} in an argument, which stays as it is: " + reason);
    }
}
