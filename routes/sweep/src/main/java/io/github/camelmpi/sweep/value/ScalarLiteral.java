package io.github.camelmpi.sweep.value;

import org.jspecify.annotations.Nullable;

/**
 * A single value in a configuration file. A declared type reads its text.
 *
 * @param value what it is when no type is declared
 */
public record ScalarLiteral(String text, @Nullable Object value) {

    @Override
    public String toString() {
        return text;
    }
}
