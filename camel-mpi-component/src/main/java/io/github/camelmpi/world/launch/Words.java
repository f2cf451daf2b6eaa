package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.program.CommandLines;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an option whose value is a list of arguments. */
final class Words {

    private Words() {}

    static List<String> split(String option, @Nullable String value) {
        try {
            return value == null || value.isBlank() ? List.of() : CommandLines.split(value);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(option + ": " + e.getMessage(), e);
        }
    }
}
