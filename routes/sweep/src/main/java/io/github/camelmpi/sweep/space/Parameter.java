package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parameter as it is declared. Unless its space gives it a step, it is its own {@link Axis}. */
public sealed interface Parameter extends Axis permits Range, Choice {

    /** The {@link #size} of a continuous axis, and of a space that is too large to count. */
    long UNCOUNTABLE = Long.MAX_VALUE;

    /**
     * A parameter from the fields of a configuration file. The elements of {@code data} may be text.
     *
     * @param type null for {@code float}, or for the type of the choices
     * @param data the two bounds and perhaps a grid size, or the choices
     * @param frequency the number of grid points, which wins over one in {@code data}
     * @throws InvalidInputException naming the parameter
     */
    static Parameter of(String name, String domain, @Nullable String type, List<?> data, @Nullable Integer frequency) {
        return new ParameterParser(name).parameter(domain, type, data, frequency);
    }

    String name();

    Domain domain();

    ValueType type();
}
