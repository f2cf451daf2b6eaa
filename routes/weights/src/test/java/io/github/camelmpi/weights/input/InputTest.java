package io.github.camelmpi.weights.input;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Compartments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the readers share. */
public abstract class InputTest {

    @TempDir
    public Path folder;

    /** A file whose lines are separated by " / " or by line breaks. */
    public Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace(" / ", "\n"));
    }

    public static void assertRefused(ThrowingCallable reading, Path file, String message) {
        assertThatThrownBy(reading)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(file + " " + message);
    }

    public static List<String> rows(Compartments cell) {
        return IntStream.range(0, cell.size())
                .mapToObj(i -> cell.type(i) + " " + cell.start(i) + " " + cell.end(i))
                .map(row -> row.replaceAll("\\.0\\b|,", ""))
                .toList();
    }
}
