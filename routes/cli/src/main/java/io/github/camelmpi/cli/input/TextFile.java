package io.github.camelmpi.cli.input;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.support.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens the files that a user names, and says what is wrong with them. */
public final class TextFile {

    private static final int MAX_BYTES = 16 << 20;

    private TextFile() {}

    /** When the JVM starts without a standard input, the first file that it keeps open takes that place. */
    public static boolean isClosedStandardInput(Path file) throws IOException {
        Path modules = Path.of(System.getProperty("java.home"), "lib", "modules");
        return Files.exists(file) && Files.exists(modules) && Files.isSameFile(file, modules);
    }

    public static InputStream open(Path file) {
        if (Files.isDirectory(file)) {
            throw new InvalidInputException(file + " is a folder, expected a file");
        }
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw new InvalidInputException(ErrorMessages.describe(e), e);
        }
    }

    /** The text of a small file. */
    public static String read(Path file) {
        try (InputStream in = open(file)) {
            byte[] bytes = TextDecoder.readAtMost(in, MAX_BYTES, file + " is larger than the limit of 16 MiB");
            return TextDecoder.decode(file.toString(), bytes);
        } catch (IOException e) {
            throw new InvalidInputException(file + ": " + ErrorMessages.describe(e), e);
        }
    }
}
