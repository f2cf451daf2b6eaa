package io.github.camelmpi.sweep.store;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Domain;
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
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
public sealed interface JournalEntry {

    /**
     * The first line, and another whenever a run searches a different space.
     *
     * @param format the version of the journal's format
     * @param space a description of each parameter, by name
     * @param objectives their description, or nothing if there is just the loss
     */
    record Header(int format, Map<String, String> space, Direction direction, String objectives)
            implements JournalEntry {

        /** The descriptions are compared as text, so their wording is part of the format. A grid may be refined. */
        static Header of(int format, SearchSpace space, Goals goals) {
            Map<String, String> descriptions = new LinkedHashMap<>();
            for (Parameter parameter : space.parameters()) {
                String data = data(parameter, format).toString();
                descriptions.put(parameter.name(), parameter.domain() + " " + parameter.type() + " " + data);
            }
            return new Header(
                    format,
                    descriptions,
                    goals.direction(),
                    goals.objectives().keySet().equals(Set.of(Goals.LOSS)) ? "" : goals.describeObjectives());
        }

        /** How a later run's goals differ from these, in words. */
        Optional<String> differenceOfGoals(Header later) {
            return goals().equals(later.goals())
                    ? Optional.empty()
                    : Optional.of("it was to " + goals() + ", and is now to " + later.goals());
        }

        /**
         * The first change that would leave earlier trials without a meaning, in words: of the goals, or a parameter that is
         * gone, of another kind, or new without being conditional.
         */
        Optional<String> conflictWith(Header later, SearchSpace laterSpace) {
            return differenceOfGoals(later)
                    .or(() -> changed(later)
                            .filter(name -> space.containsKey(name)
                                    ? !kind(name).equals(later.kind(name))
                                    : !laterSpace.isConditional(
                                            laterSpace.names().indexOf(name)))
                            .map(name -> change(name, later))
                            .findFirst());
        }

        /** Each parameter that differs, in words. */
        List<String> changesTo(Header later) {
            return changed(later).map(name -> change(name, later)).toList();
        }

        private Stream<String> changed(Header later) {
            return Stream.concat(space.keySet().stream(), later.space.keySet().stream())
                    .sorted()
                    .distinct()
                    .filter(name -> !describe(name).equals(later.describe(name)));
        }

        private String change(String parameter, Header later) {
            return "parameter " + parameter + " was " + describe(parameter) + ", and is now "
                    + later.describe(parameter);
        }

        private String goals() {
            return objectives.isEmpty() ? direction.label() : objectives;
        }

        /** Absent, categorical, or a range's type. */
        private String kind(String parameter) {
            String[] words = describe(parameter).split(" ", 3);
            return words.length < 3 || words[0].equals(Domain.CATEGORICAL.toString()) ? words[0] : words[1];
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

    /**
     * A trial was given to the world. Without a later {@link Finished} it was interrupted.
     *
     * @param confirms the leader that it runs again, or null
     */
    record Started(
            int trial,
            Map<String, @Nullable Object> parameters,
            @Nullable Integer confirms) implements JournalEntry {}

    /** A point of a trial's learning curve. */
    record Reported(int trial, long step, double loss) implements JournalEntry {}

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
