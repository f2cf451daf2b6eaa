package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.wording.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what a user wrote about one parameter, and names that parameter in every refusal. */
record Declaration(String name) {

    Declaration {
        if (name.isBlank()) {
            throw new InvalidInputException("a parameter has an empty name");
        }
    }

    Parameter parameter(String domainName, @Nullable String typeName, List<?> data, @Nullable Integer frequency) {
        Domain domain = constant("domain", domainName, Domain.values());
        if (domain == Domain.CATEGORICAL) {
            ValueType type = typeName == null ? typeOf(data) : constant("type", typeName, ValueType.values());
            return new Choice(name, type, data.stream().map(c -> value(type, c)).toList());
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
        return Optional.ofNullable(value)
                .flatMap(type::convert)
                .orElseThrow(() -> refusal("\"" + value + "\" is not " + type.description()));
    }

    InvalidInputException refusal(String reason) {
        return new InvalidInputException("parameter " + name + ": " + reason);
    }

    static ValueType typeOf(List<?> choices) {
        if (choices.stream().allMatch(Boolean.class::isInstance)) {
            return ValueType.BOOL;
        }
        if (choices.stream().allMatch(choice -> choice instanceof Integer || choice instanceof Long)) {
            return ValueType.INT;
        }
        return choices.stream().allMatch(Number.class::isInstance) ? ValueType.FLOAT : ValueType.STR;
    }

    private <E extends Enum<E>> E constant(String kind, String text, E[] constants) {
        List<String> known = Arrays.stream(constants).map(E::toString).toList();
        int index = known.indexOf(text.strip());
        if (index < 0) {
            throw refusal(Names.unknown(kind, text, known));
        }
        return constants[index];
    }
}
