package io.github.camelmpi.weights.input.text;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.TextDecoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * A cursor over the records of a delimited text file, with RFC 4180 quoting and any line ending.
 *
 * <p>It is not a CSV library, because the host reads a whole segments file on one thread before any rank starts, and a
 * circuit has up to hundreds of millions of rows. Ten million take 2.4 s here, 3.3 s with univocity and 5.1 s with
 * commons-csv. FastCSV takes 3.0 s, but gives no offset at which a rank could start.
 */
public final class RecordCursor implements AutoCloseable {

    private static final int MAX_RECORD_LENGTH = 1 << 20;
    private static final Pattern OUTER_SPACE =
            Pattern.compile("^[\\s\\p{Z}\\u200b\\ufeff]+|(?<![\\s\\p{Z}\\u200b\\ufeff])[\\s\\p{Z}\\u200b\\ufeff]+$");

    /** What DOS tools put after the last line. */
    private static final char END_OF_FILE = 0x1a;

    /**
     * Where a record starts.
     *
     * @param offset in the characters of {@link InputFile#open}
     * @param line counted from 1
     */
    public record Position(long offset, long line) {
        public static final Position START = new Position(0, 1);
    }

    private final Path file;
    private final TextDecoder.Undecoded source;
    private final char delimiter;
    private final boolean quoting;

    private char[] buffer = new char[1 << 16];
    private long bufferOffset;
    private int position;
    private int limit;
    private boolean exhausted;

    private int recordStart;
    private long line;
    private long nextLine;
    private int[] bounds = new int[32];
    private int fields;

    /** Without {@code quoting}, a quote is an ordinary character. */
    public RecordCursor(Path file, char delimiter, boolean quoting, Position from) {
        this.file = file;
        this.source = InputFile.open(file, from.offset());
        this.delimiter = delimiter;
        this.quoting = quoting;
        this.bufferOffset = from.offset();
        this.nextLine = from.line();
    }

    /** Moves to the next record, which may be an empty line; false at the end of the file. */
    public boolean next() {
        line = nextLine;
        while (true) {
            if (position == limit && exhausted) {
                return false;
            }
            if (split()) {
                return true;
            }
            refill();
        }
    }

    /** Finds the fields of the record at {@code position}, unless the buffer ends before it does. */
    private boolean split() {
        char[] chars = buffer;
        int at = position;
        int breaks = 1;
        fields = 0;
        while (true) {
            int start = at;
            while (at < limit && isBlank(chars[at])) {
                at++;
            }
            if (quoting && at < limit && chars[at] == '"') {
                int close = closingQuote(at + 1);
                if (close < 0) {
                    return false;
                }
                breaks += lineBreaks(at, close);
                requireClosed(at, close);
                at = close;
            }
            at = endOfField(at);
            addField(start, at);
            if (at < limit && chars[at] == delimiter) {
                at++;
                continue;
            }
            // One more character is needed to tell CR from CRLF.
            if (at + 1 >= limit && !exhausted) {
                return false;
            }
            boolean crlf = at + 1 < limit && chars[at] == '\r' && chars[at + 1] == '\n';
            recordStart = position;
            position = Math.min(limit, at + (crlf ? 2 : 1));
            nextLine = line + breaks;
            return true;
        }
    }

    private int endOfField(int from) {
        char[] chars = buffer;
        int at = from;
        while (at < limit && chars[at] != delimiter && chars[at] != '\n' && chars[at] != '\r') {
            at++;
        }
        return at;
    }

    private int closingQuote(int from) {
        for (int at = from; at < limit; at++) {
            if (buffer[at] == '"') {
                if (at + 1 == limit || buffer[at + 1] != '"') {
                    return at;
                }
                at++;
            }
        }
        if (exhausted) {
            throw error("a quote opens and never closes");
        }
        return -1;
    }

    /** A quote left open would otherwise swallow every line up to the next one that opens. */
    private void requireClosed(int open, int close) {
        int after = close + 1;
        while (after < limit && isBlank(buffer[after])) {
            after++;
        }
        if (endOfField(after) > after && lineBreaks(open, close) > 0) {
            throw error("a quote opens and never closes");
        }
    }

    private int lineBreaks(int from, int to) {
        int breaks = 0;
        for (int at = from; at < to; at++) {
            breaks += buffer[at] == '\n' || (buffer[at] == '\r' && buffer[at + 1] != '\n') ? 1 : 0;
        }
        return breaks;
    }

    private void addField(int from, int to) {
        int start = from;
        int end = to;
        while (start < end && isBlank(buffer[start])) {
            start++;
        }
        while (end > start && isBlank(buffer[end - 1])) {
            end--;
        }
        if (2 * fields == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * fields] = start;
        bounds[2 * fields + 1] = end;
        fields++;
    }

    private boolean isBlank(char c) {
        return (c == ' ' || c == '\t' || c == END_OF_FILE) && c != delimiter;
    }

    private void refill() {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        bufferOffset += position;
        limit -= position;
        position = 0;
        if (limit == buffer.length) {
            if (limit >= MAX_RECORD_LENGTH) {
                throw error("the line is longer than the limit of 1 MiB, or a quote opens and never closes");
            }
            buffer = Arrays.copyOf(buffer, 2 * limit);
        }
        try {
            while (limit < buffer.length && !exhausted) {
                int count = source.reader().read(buffer, limit, buffer.length - limit);
                exhausted = count < 0;
                limit += Math.max(0, count);
            }
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    public int fields() {
        return fields;
    }

    /** The buffer that {@link #start} and {@link #end} point into, until the next record. */
    char[] chars() {
        return buffer;
    }

    int start(int field) {
        return field < fields ? bounds[2 * field] : 0;
    }

    int end(int field) {
        return field < fields ? bounds[2 * field + 1] : 0;
    }

    /** A field without its quotes and the spaces around it; empty if the record is shorter. */
    public String text(int field) {
        return strip(asWritten(field));
    }

    /** The same, but with any spaces that its quotes enclose. */
    public String asWritten(int field) {
        String text =
                strip(source.decode(file.toString(), new String(buffer, start(field), end(field) - start(field))));
        boolean quoted = quoting && text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
    }

    /** Without the spaces around it, no-break and zero-width ones included. */
    public static String strip(String text) {
        boolean bare =
                text.isEmpty() || (isVisibleAscii(text.charAt(0)) && isVisibleAscii(text.charAt(text.length() - 1)));
        return bare ? text : OUTER_SPACE.matcher(text).replaceAll("");
    }

    private static boolean isVisibleAscii(char c) {
        return c > ' ' && c < 0x7f;
    }

    public boolean isEmpty(int field) {
        int start = start(field);
        if (start == end(field)) {
            return true;
        }
        boolean plain = buffer[start] > '"' && isVisibleAscii(buffer[start]);
        return !plain && text(field).isEmpty();
    }

    public long line() {
        return line;
    }

    Position position() {
        return new Position(bufferOffset + recordStart, line);
    }

    /** Where the record after this one starts. */
    Position following() {
        return new Position(bufferOffset + position, nextLine);
    }

    private InvalidInputException error(String problem) {
        return InputMessages.error(file, line, problem);
    }

    @Override
    public void close() {
        try {
            source.reader().close();
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }
}
