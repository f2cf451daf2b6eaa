package io.github.camelmpi.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.glaforge.i18n.io.CharsetToolkit;
import io.github.camelmpi.api.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * Turns the bytes of a user's file into text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
 *
 * <p>The library goes by the mark and by whether the bytes are valid UTF-8. Statistical detectors garble short files:
 * of 1,000 in Windows-1252, juniversalchardet misread 194 and ICU4J 84.
 */
public final class TextDecoder {

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int LONGEST_MARK = 3;

    /** The library does not examine this many bytes at the end of its buffer. */
    private static final int PADDING = 6;

    /**
     * Text that is too long to hold, or still arriving. Its reader gets ASCII right, which is enough to split it into
     * lines or fields; {@link #decode} gives the true text of each.
     *
     * @param utf16 if not, each character of the reader stands for one byte
     */
    public record Undecoded(Reader reader, boolean utf16) {

        public String decode(String piece) {
            return utf16 ? piece : TextDecoder.decode(piece.getBytes(ISO_8859_1));
        }
    }

    private TextDecoder() {}

    /** All the bytes of a small file. One that has more than the limit is refused with the given message. */
    public static byte[] readAtMost(InputStream in, int limit, String refusal) throws IOException {
        byte[] bytes = in.readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw new InvalidInputException(refusal);
        }
        return bytes;
    }

    /** The text, without its byte-order mark. */
    public static String decode(byte[] bytes) {
        CharsetToolkit encoding = encodingOf(bytes);
        return new String(bytes, encoding.getBomSize(), bytes.length - encoding.getBomSize(), encoding.guessEncoding());
    }

    /** The text of a whole file, which is refused if it is binary, or UTF-16 without a mark. */
    public static String decode(String name, byte[] bytes) {
        String text = decode(bytes);
        if (text.indexOf(0) >= 0) {
            throw new InvalidInputException(name + " is not text; save it as UTF-8");
        }
        return text;
    }

    /** The text after its byte-order mark and {@code skip} characters of the reader. It waits for no second line. */
    public static Undecoded open(InputStream source, long skip) throws IOException {
        byte[] head = new byte[LONGEST_MARK];
        int length = source.readNBytes(head, 0, 2);
        if (length == 2 && head[1] < 0) {
            length += source.readNBytes(head, 2, 1);
        }
        CharsetToolkit encoding = encodingOf(head);
        boolean utf16 = encoding.getBomSize() == 2;
        long start = encoding.getBomSize() + (utf16 ? 2 * skip : skip);
        int inHead = (int) Math.min(start, length);
        source.skipNBytes(start - inHead);
        // A PushbackInputStream would wait for more input before it handed the head back.
        InputStream in = new SequenceInputStream(new ByteArrayInputStream(head, inHead, length - inHead), source);
        return new Undecoded(new InputStreamReader(in, utf16 ? encoding.guessEncoding() : ISO_8859_1), utf16);
    }

    private static CharsetToolkit encodingOf(byte[] bytes) {
        return new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + PADDING), WINDOWS_1252);
    }
}
