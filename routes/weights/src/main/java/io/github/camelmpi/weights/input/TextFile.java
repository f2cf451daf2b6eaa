package io.github.camelmpi.weights.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a text file in UTF-8, UTF-16 or Windows-1252, and the form of errors about it. */
final class TextFile {

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final Pattern OUTER_SPACE =
            Pattern.compile("^[\\s\\p{Z}\\u200b\\ufeff]+|(?<![\\s\\p{Z}\\u200b\\ufeff])[\\s\\p{Z}\\u200b\\ufeff]+$");

    /** An error that already names its file and line. */
    static final class LineException extends InvalidInputException {
        private LineException(String message) {
            super(message);
        }
    }

    private TextFile() {}

    /** The text after its byte-order mark and {@code skip} more bytes, in an encoding that agrees with ASCII. */
    static InputStream open(Path file, long skip) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InvalidInputException(file
                    + (Files.isDirectory(file)
                            ? " is a folder, expected a file"
                            : " is a pipe or a device, but is read more than once; save it as a file, and give that"));
        }
        try {
            int[] head = head(file);
            Charset wide = utf16(head);
            InputStream in = Files.newInputStream(file);
            try {
                if (wide == null) {
                    in.skipNBytes(skip + (ByteOrderMark.UTF_8.matches(head) ? 3 : 0));
                    return in;
                }
                in.skipNBytes(head[0] >= 0xfe ? 2 : 0);
                InputStream narrow = ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, wide))
                        .setCharset(UTF_8)
                        .get();
                narrow.skipNBytes(skip);
                return narrow;
            } catch (IOException e) {
                in.close();
                throw e;
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static int[] head(Path file) throws IOException {
        int[] head = new int[3];
        try (InputStream in = Files.newInputStream(file)) {
            for (int i = 0; i < head.length; i++) {
                head[i] = in.read();
            }
        }
        return head;
    }

    private static @Nullable Charset utf16(int[] head) {
        if (ByteOrderMark.UTF_16LE.matches(head) || (head[0] > 0 && head[1] == 0)) {
            return UTF_16LE;
        }
        return ByteOrderMark.UTF_16BE.matches(head) || (head[0] == 0 && head[1] > 0) ? UTF_16BE : null;
    }

    /** UTF-8, or Windows-1252 where the bytes are not that. */
    static String decode(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        if (text.indexOf('\ufffd') < 0 || Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, start, end))) {
            return text;
        }
        return new String(bytes, start, end - start, WINDOWS_1252);
    }

    /** Without the spaces around it, no-break and zero-width ones included. */
    static String strip(String text) {
        boolean bare =
                text.isEmpty() || (isVisibleAscii(text.charAt(0)) && isVisibleAscii(text.charAt(text.length() - 1)));
        return bare ? text : OUTER_SPACE.matcher(text).replaceAll("");
    }

    private static boolean isVisibleAscii(char c) {
        return c > ' ' && c < 0x7f;
    }

    /** A user's text for a message: in quotes, short, and on one line. */
    static String quote(String text) {
        String shown = text.length() > 60 ? text.substring(0, 57) + "..." : text;
        return "\"" + shown.replaceAll("\\p{Cc}", "?") + "\"";
    }

    static InvalidInputException error(Path file, long line, String problem) {
        return new LineException(file + " line " + line + ": " + problem);
    }

    static InvalidInputException unreadable(Path file, IOException cause) {
        return new InvalidInputException("cannot read " + file + ": " + FileErrors.reason(cause), cause);
    }
}
