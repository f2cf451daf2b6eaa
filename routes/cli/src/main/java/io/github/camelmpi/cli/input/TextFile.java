package io.github.camelmpi.cli.input;
import io.github.camelmpi.cli.terminal.ErrorMessages;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens the files that a user names, and says what is wrong with them. */
public final class TextFile {

    private static final int MAX_BYTES = 16 << 20;

    private TextFile() {}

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

    /** The text of a small file in UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. */
    public static String read(Path file) {
        byte[] bytes;
        try (InputStream in = open(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new InvalidInputException(file + ": " + ErrorMessages.describe(e), e);
        }
        if (bytes.length > MAX_BYTES) {
            throw new InvalidInputException(file + " is larger than the limit of 16 MiB");
        }
        String text = decode(bytes);
        if (text.indexOf(0) >= 0) {
            throw new InvalidInputException(file + " is not text; save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    static boolean isUtf16(byte[] start) {
        int mark = start.length < 2 ? 0 : ByteBuffer.wrap(start).getChar();
        return mark == 0xFEFF || mark == 0xFFFE;
    }

    private static String decode(byte[] bytes) {
        if (isUtf16(bytes)) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, Charset.forName("windows-1252"));
        }
    }
}
