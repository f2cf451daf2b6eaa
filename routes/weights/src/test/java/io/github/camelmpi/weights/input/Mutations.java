package io.github.camelmpi.weights.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Damages a file's text at random, for the properties of its reader. */
public final class Mutations {

    private static final List<String> PIECES = List.of(
            "(",
            ")",
            "|",
            "<",
            ">",
            "\"",
            ";",
            "{",
            "}",
            "[",
            "]",
            ",",
            "\n",
            "\r",
            "/*",
            "//",
            "$",
            "-",
            "0",
            "1e99",
            "nan",
            "null",
            "(Axon)",
            "(CellBody)",
            "é",
            " ");

    private Mutations() {}

    /** A reader may read the damaged text or refuse it with the file's name, and nothing else. */
    public static void readOrRefused(String text, long seed, String name, Consumer<Path> reader) throws IOException {
        Random random = new Random(seed);
        StringBuilder damaged = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(4); edits > 0 && !damaged.isEmpty(); edits--) {
            int at = random.nextInt(damaged.length());
            int end = Math.min(damaged.length(), at + (random.nextInt(20) == 0 ? text.length() : random.nextInt(6)));
            damaged.replace(at, end, random.nextBoolean() ? "" : PIECES.get(random.nextInt(PIECES.size())));
        }
        Path file = Files.writeString(Files.createTempFile("damaged", name), damaged);
        try {
            reader.accept(file);
        } catch (InvalidInputException refusal) {
            assertThat(refusal).hasMessageContaining(file.toString());
        } finally {
            Files.delete(file);
        }
    }
}
