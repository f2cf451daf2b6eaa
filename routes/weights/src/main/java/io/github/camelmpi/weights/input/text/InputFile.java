package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.TextDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a text file that can be read more than once, and says what is wrong with any other. */
public final class InputFile {

    private InputFile() {}

    /** The text of the file's first bytes, of which only ASCII is sure to be right. */
    public static String head(Path file, int bytes) {
        try (InputStream in = stream(file)) {
            StringWriter head = new StringWriter();
            TextDecoder.open(new ByteArrayInputStream(in.readNBytes(bytes)), 0)
                    .reader()
                    .transferTo(head);
            return TextDecoder.requireText(file.toString(), head.toString());
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** All of a small file. One that has more bytes than the limit is refused with the given message. */
    public static String text(Path file, int limit, String refusal) {
        try (InputStream in = stream(file)) {
            return TextDecoder.decode(file.toString(), TextDecoder.readAtMost(in, limit, refusal));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** As {@link TextDecoder#open}. */
    static TextDecoder.Undecoded open(Path file, long skip) {
        head(file, 16); // refuses what is not text
        try {
            InputStream in = stream(file);
            try {
                return TextDecoder.open(in, skip);
            } catch (IOException e) {
                in.close();
                throw e;
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static InputStream stream(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InvalidInputException(file
                    + (Files.isDirectory(file)
                            ? " is a folder, expected a file"
                            : " is a pipe or a device, but is read more than once; save it as a file, and give that"));
        }
        return Files.newInputStream(file);
    }

    static InvalidInputException unreadable(Path file, IOException cause) {
        return new InvalidInputException("cannot read " + file + ": " + FileErrors.reason(cause), cause);
    }
}
