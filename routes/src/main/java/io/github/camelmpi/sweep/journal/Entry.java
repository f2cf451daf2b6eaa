package io.github.camelmpi.sweep.journal;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One line of a journal. */
public sealed interface Entry {

    /**
     * The first line: what may not change between runs.
     *
     * @param space a description of each parameter, by name
     */
    record Header(Map<String, String> space, Direction direction) implements Entry {

        /** The descriptions are compared as text, so their wording is part of the format. A grid may be refined. */
        public static Header of(SearchSpace space, Direction direction) {
            Map<String, String> descriptions = new LinkedHashMap<>();
            for (Parameter parameter : space.parameters()) {
                descriptions.put(parameter.name(), parameter.domain() + " " + parameter.type() + " " + data(parameter));
            }
            return new Header(descriptions, direction);
        }

        private static List<String> data(Parameter parameter) {
            List<?> data = parameter instanceof Range range
                    ? List.of(range.low(), range.high())
                    : ((Choice) parameter).choices();
            return data.stream().map(Header::text).toList();
        }

        /** Not {@code Double.toString}, whose digits changed in JDK 19. */
        private static String text(Object value) {
            return value instanceof Double number
                    ? NumberOutput.toString(number, true).replaceFirst("\\.0$", "")
                    : value.toString();
        }
    }

    /** A process took the sweep up. */
    record Run(Instant time, String objective, String solver, long seed, String host, long pid) implements Entry {}

    /** A trial was given to the world. Without a {@link Finished} it was interrupted. */
    record Started(int trial, Map<String, Object> parameters) implements Entry {}

    /** A trial ended, well or badly. */
    record Finished(Trial trial) implements Entry {}
}
