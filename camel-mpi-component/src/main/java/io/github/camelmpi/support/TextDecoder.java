package io.github.camelmpi.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.glaforge.i18n.io.CharsetToolkit;
import io.github.camelmpi.api.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/**
 * Turns the bytes of a user's file into text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Bytes that do not
 * fit the file's charset are refused.
 *
 * <p>The library goes by the mark and by whether the bytes have the shape of UTF-8. Statistical detectors garble short
 * files: of 1,000 in Windows-1252, juniversalchardet misread 194 and ICU4J 84.
 */
public final class TextDecoder {

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int LONGEST_MARK = 3;

    /** The library does not examine this many bytes at the end of its buffer. */
    private static final int PADDING = 6;

    /**
     * Text that is too long to hold, or still arriving. Its reader gets ASCII right, which is enough to split it into
     * lines or fields; {@link #decode} gives the true text of each. The first that is not ASCII settles the charset.
     */
    public static final class Undecoded {

        private final Reader reader;
        private final boolean utf16;
        private Charset charset;

        private Undecoded(InputStream in, Charset charset, boolean utf16) {
            this.charset = charset;
            this.utf16 = utf16;
            reader = new InputStreamReader(in, utf16 ? charset : ISO_8859_1);
        }

        public Reader reader() {
            return reader;
        }

        /** If not, each character of the reader stands for one byte. */
        public boolean utf16() {
            return utf16;
        }

        public String decode(String name, String piece) {
            if (utf16) {
                return piece;
            }
            byte[] bytes = piece.getBytes(ISO_8859_1);
            charset = charset.equals(US_ASCII) ? encodingOf(bytes).guessEncoding() : charset;
            return text(name, bytes, 0, charset);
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

    /** The text of a whole file, without its byte-order mark. */
    public static String decode(String name, byte[] bytes) {
        CharsetToolkit encoding = encodingOf(bytes);
        return requireText(name, text(name, bytes, encoding.getBomSize(), encoding.guessEncoding()));
    }

    /** Refuses what is binary, or UTF-16 without a mark. */
    public static String requireText(String name, String text) {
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
        return new Undecoded(in, encoding.getBomSize() > 0 ? encoding.guessEncoding() : US_ASCII, utf16);
    }

    private static CharsetToolkit encodingOf(byte[] bytes) {
        CharsetToolkit encoding = new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + PADDING), WINDOWS_1252);
        encoding.setEnforce8Bit(false);
        return encoding;
    }

    private static String text(String name, byte[] bytes, int start, Charset charset) {
        try {
            return charset.newDecoder()
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .decode(ByteBuffer.wrap(bytes, start, bytes.length - start))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    name + " looks like " + charset + ", but is damaged or in another encoding; save it as UTF-8", e);
        }
    }
}
