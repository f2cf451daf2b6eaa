package io.github.camelmpi.sweep.store;

import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.space.ValueType;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.ScalarLiteral;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Choices as a journal of format 1 has them: all of one type, which is text if they are mixed, and numbers without their
 * written digits. Such a sweep goes on with these, so that all its trials belong to one experiment.
 */
public final class LegacyChoices {

    static final int VERSION = 1;

    private LegacyChoices() {}

    static SearchSpace space(SearchSpace space) {
        return new SearchSpace(space.parameters().stream()
                .map(parameter -> parameter instanceof Choice choice ? choice(choice) : parameter)
                .toList());
    }

    /** The values that a point of the configured space has in format 1. */
    public static Map<String, @Nullable Object> values(SearchSpace configured, Point point) {
        Map<String, @Nullable Object> values = new HashMap<>(point.values());
        for (Parameter parameter : configured.parameters()) {
            if (parameter instanceof Choice choice && isConverted(choice)) {
                List<?> listed = listed(choice);
                int index = listed.stream().map(choice::accept).toList().indexOf(point.get(choice.name()));
                values.put(choice.name(), scalars(listed).get(index));
            }
        }
        return values;
    }

    private static Parameter choice(Choice choice) {
        if (!isConverted(choice)) {
            return new Choice(
                    choice.name(), choice.type(), choice.choices().stream().toList());
        }
        List<Object> scalars = scalars(listed(choice));
        return new Choice(choice.name(), typeOf(scalars), scalars);
    }

    /** A declared type is the same in every format, and format 1 has no lists or maps. */
    private static boolean isConverted(Choice choice) {
        return !listed(choice).isEmpty()
                && choice.choices().stream().noneMatch(value -> value instanceof List || value instanceof Map);
    }

    private static List<?> listed(Choice choice) {
        return ((ChoiceList) choice.choices()).untyped();
    }

    private static List<Object> scalars(List<?> listed) {
        boolean text = listed.stream().anyMatch(value -> value instanceof ScalarLiteral literal && isText(literal));
        return listed.stream()
                .map(value -> value instanceof ScalarLiteral literal && !text ? scalar(literal) : value)
                .map(value -> text || value == null ? String.valueOf(value) : value)
                .toList();
    }

    private static boolean isText(ScalarLiteral literal) {
        return literal.value() == null
                || literal.value() instanceof String
                || literal.text().startsWith("+");
    }

    private static Object scalar(ScalarLiteral literal) {
        boolean whole = literal.text().matches("-?\\d{1,18}");
        return literal.value() instanceof Number number && !whole
                ? Double.valueOf(number.doubleValue())
                : Objects.requireNonNull(literal.value());
    }

    private static ValueType typeOf(List<Object> scalars) {
        if (scalars.stream().allMatch(Boolean.class::isInstance)) {
            return ValueType.BOOL;
        }
        if (scalars.stream().allMatch(value -> value instanceof Integer || value instanceof Long)) {
            return ValueType.INT;
        }
        return scalars.stream().allMatch(Number.class::isInstance) ? ValueType.FLOAT : ValueType.STR;
    }
}
