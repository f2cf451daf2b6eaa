package io.github.camelmpi.weights.format;

import io.github.camelmpi.api.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses names and sizes that a weights file cannot hold. */
public final class ValueChecks {

    private static final List<String> RESERVED = List.of("electrodes", "position", "type", "layer", "region");

    private ValueChecks() {}

    /** Refuses a name that HDF5 would take for a path. Electrodes and populations both become groups. */
    public static void requireGroupName(String what, String name) {
        if (name.isBlank() || name.equals(".") || name.equals("..")) {
            throw new InvalidInputException(what + " is \"" + name + "\", expected a name");
        }
        if (name.contains("/") || name.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException(
                    what + " is \"" + name + "\", expected a name without \"/\" or a control character");
        }
    }

    /** Refuses a name that is no group's name, or that the layout uses for something else. */
    public static void requirePopulationName(String name) {
        requireGroupName("the population", name);
        if (RESERVED.contains(name)) {
            throw new InvalidInputException(
                    "the population is \"" + name + "\", expected none of " + String.join(", ", RESERVED));
        }
    }

    /** Refuses a size or conductivity that is given and could make a weight infinite. */
    public static void requirePositive(String what, @Nullable Double value, String unit) {
        if (value != null && !(value >= 1e-12 && value <= 1e12)) {
            throw new InvalidInputException(
                    what + " is " + value + ", expected a positive number in " + unit + ", from 1e-12 to 1e12");
        }
    }
}
