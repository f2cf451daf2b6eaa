package io.github.camelmpi.sweep.store;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.JsonValues;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
public sealed interface JournalEntry {

    /**
     * The first line: what may not change between runs.
     *
     * @param format the version of the journal's format
     * @param space a description of each parameter, by name
     */
    record Header(int format, Map<String, String> space, Direction direction) implements JournalEntry {

        /** The descriptions are compared as text, so their wording is part of the format. A grid may be refined. */
        static Header of(int format, SearchSpace space, Direction direction) {
            Map<String, String> descriptions = new LinkedHashMap<>();
            for (Parameter parameter : space.parameters()) {
                String data = data(parameter, format).toString();
                descriptions.put(parameter.name(), parameter.domain() + " " + parameter.type() + " " + data);
            }
            return new Header(format, descriptions, direction);
        }

        /** The first thing in which a later run's header differs from this one, in words. */
        Optional<String> differenceTo(Header later) {
            if (direction != later.direction) {
                return Optional.of("it was to " + direction.label() + ", and is now to " + later.direction.label());
            }
            return Stream.concat(space.keySet().stream(), later.space.keySet().stream())
                    .sorted()
                    .filter(name -> !describe(name).equals(later.describe(name)))
                    .map(name ->
                            "parameter " + name + " was " + describe(name) + ", and is now " + later.describe(name))
                    .findFirst();
        }

        private String describe(String parameter) {
            return space.getOrDefault(parameter, "absent");
        }

        private static List<String> data(Parameter parameter, int format) {
            if (parameter instanceof Range range) {
                return List.of(text(range.low()), text(range.high()));
            }
            ChoiceList choices = (ChoiceList) ((Choice) parameter).choices();
            return format == LegacyChoices.VERSION
                    ? choices.stream().map(Header::text).toList()
                    : choices.written().stream()
                            .map(choice -> JsonValues.sortedText(ChoiceForms.exact(choice)))
                            .toList();
        }

        /** Not {@code Double.toString}, whose digits changed in JDK 19. */
        private static String text(@Nullable Object value) {
            return value instanceof Double number
                    ? NumberOutput.toString(number, true).replaceFirst("\\.0$", "")
                    : String.valueOf(value);
        }
    }

    /** A process took the sweep up. */
    record Run(Instant time, String objective, String solver, long seed, String host, long pid)
            implements JournalEntry {}

    /** A trial was given to the world. Without a {@link Finished} it was interrupted. */
    record Started(int trial, Map<String, @Nullable Object> parameters) implements JournalEntry {}

    /** A trial ended, well or badly. */
    record Finished(Trial trial) implements JournalEntry {

        /** The trial with its parameters as Java gets them, rather than as they are written. */
        public Trial resolved(SearchSpace space) {
            return new Trial(
                    trial.number(),
                    space.point(trial.parameters()).values(),
                    trial.status(),
                    trial.loss(),
                    trial.result(),
                    trial.error(),
                    trial.rank(),
                    trial.start(),
                    trial.end());
        }
    }
}
