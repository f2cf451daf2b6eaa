package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.UnknownName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a user wrote about one parameter, and names that parameter in every refusal. */
record ParameterParser(String name) {

    ParameterParser {
        if (name.isBlank()) {
            throw new InvalidInputException("a parameter has an empty name");
        }
    }

    Parameter parameter(String domainName, @Nullable String typeName, List<?> data, @Nullable Integer frequency) {
        Domain domain = constant("domain", domainName, Domain.values());
        if (domain == Domain.CATEGORICAL) {
            ValueType type = typeName == null ? typeOf(data) : constant("type", typeName, ValueType.values());
            return new Choice(name, type, choices(type, data, typeName == null));
        }
        ValueType type = typeName == null ? ValueType.FLOAT : constant("type", typeName, ValueType.values());
        if (data.size() != 2 && data.size() != 3) {
            throw refusal("data is " + data + ", expected the two bounds of its " + domain + " domain");
        }
        double low = (Double) value(ValueType.FLOAT, data.get(0));
        double high = (Double) value(ValueType.FLOAT, data.get(1));
        Range range = new Range(name, domain, type, low, high, Range.NO_FREQUENCY);
        if (frequency != null) {
            return range.withFrequency(frequency);
        }
        return data.size() == 3 ? range.withFrequency((Long) value(ValueType.INT, data.get(2))) : range;
    }

    Object value(ValueType type, @Nullable Object value) {
        return value(type, value, "");
    }

    private Object value(ValueType type, @Nullable Object value, String advice) {
        return Optional.ofNullable(value)
                .flatMap(type::convert)
                .orElseThrow(() -> refusal("\"" + value + "\" is not " + type.description() + advice));
    }

    InvalidInputException refusal(String reason) {
        return new InvalidInputException("parameter " + name + ": " + reason);
    }

    /** @param inferred whether the type follows from the data, so that each number is passed on as it is */
    ChoiceList choices(ValueType type, List<?> data, boolean inferred) {
        List<?> untyped = inferred ? data : List.of();
        if (type == ValueType.ANY) {
            List<?> written = data.stream().map(this::written).toList();
            boolean distinct = count(written, ChoiceForms::plain) == count(written, ChoiceForms::exact);
            Function<@Nullable Object, @Nullable Object> form = distinct ? ChoiceForms::plain : ChoiceForms::exact;
            return new ChoiceList(written.stream().map(form).toList(), written, untyped);
        }
        List<Object> values = new ArrayList<>();
        List<@Nullable Object> written = new ArrayList<>();
        for (Object choice : data) {
            Object value = value(type, choice, "; without a type, each choice keeps its own");
            Object given = type == ValueType.FLOAT ? written(choice) : value;
            values.add(value);
            written.add(inferred || given instanceof BigDecimal ? given : value);
        }
        return new ChoiceList(values, written, untyped);
    }

    @Nullable
    Object written(@Nullable Object choice) {
        try {
            return ChoiceForms.written(choice);
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private ValueType typeOf(List<?> data) {
        List<?> choices = data.stream().map(this::written).toList();
        if (choices.stream().allMatch(Boolean.class::isInstance)) {
            return ValueType.BOOL;
        }
        if (choices.stream().allMatch(String.class::isInstance)) {
            return ValueType.STR;
        }
        if (choices.stream().allMatch(Long.class::isInstance)) {
            return ValueType.INT;
        }
        boolean floats = choices.stream().allMatch(ParameterParser::passesForFloat)
                && count(choices, choice -> ((Number) choice).doubleValue()) == count(choices, ChoiceForms::exact);
        return floats ? ValueType.FLOAT : ValueType.ANY;
    }

    private static boolean passesForFloat(@Nullable Object choice) {
        return choice instanceof Long whole
                ? ChoiceForms.fitsDouble(whole)
                : choice instanceof Double || choice instanceof BigDecimal;
    }

    private static long count(List<?> choices, Function<Object, ?> form) {
        return choices.stream().map(form).distinct().count();
    }

    private <E extends Enum<E>> E constant(String kind, String text, E[] constants) {
        List<String> known = Arrays.stream(constants).map(E::toString).toList();
        int index = known.indexOf(text.strip());
        if (index < 0) {
            throw refusal(UnknownName.message(kind, text, known));
        }
        return constants[index];
    }
}
