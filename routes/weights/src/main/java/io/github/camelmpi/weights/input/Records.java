package io.github.camelmpi.weights.input;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A cursor over the records of a delimited text file, with RFC 4180 quoting and any line ending.
 *
 * <p>It is not a CSV library because a segments file has millions of lines: fields stay bytes in one buffer, so that
 * reading makes no garbage, and each record has an offset at which a rank can start.
 */
final class Records implements AutoCloseable {

    private static final int MAX_RECORD_BYTES = 1 << 20;

    /** What DOS tools put after the last line. */
    private static final byte END_OF_FILE = 0x1a;

    /**
     * Where a record starts.
     *
     * @param offset in the bytes of {@link TextFile#open}
     * @param line counted from 1
     */
    record Mark(long offset, long line) {
        static final Mark START = new Mark(0, 1);
    }

    private final Path file;
    private final InputStream in;
    private final byte delimiter;
    private final boolean quoting;

    private byte[] buffer = new byte[1 << 16];
    private long bufferOffset;
    private int position;
    private int limit;
    private boolean exhausted;

    private int recordStart;
    private long line;
    private long nextLine;
    private int[] bounds = new int[32];
    private int fields;

    /** Starts at a mark. Without {@code quoting}, a quote is an ordinary character. */
    Records(Path file, char delimiter, boolean quoting, Mark from) {
        this.file = file;
        this.in = TextFile.open(file, from.offset());
        this.delimiter = (byte) delimiter;
        this.quoting = quoting;
        this.bufferOffset = from.offset();
        this.nextLine = from.line();
    }

    /** Moves to the next record, which may be an empty line; false at the end of the file. */
    boolean next() {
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
        byte[] bytes = buffer;
        int at = position;
        int breaks = 1;
        fields = 0;
        while (true) {
            int start = at;
            while (at < limit && isBlank(bytes[at])) {
                at++;
            }
            if (quoting && at < limit && bytes[at] == '"') {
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
            if (at < limit && bytes[at] == delimiter) {
                at++;
                continue;
            }
            // One more byte is needed to tell CR from CRLF.
            if (at + 1 >= limit && !exhausted) {
                return false;
            }
            boolean crlf = at + 1 < limit && bytes[at] == '\r' && bytes[at + 1] == '\n';
            recordStart = position;
            position = Math.min(limit, at + (crlf ? 2 : 1));
            nextLine = line + breaks;
            return true;
        }
    }

    private int endOfField(int from) {
        byte[] bytes = buffer;
        int at = from;
        while (at < limit && bytes[at] != delimiter && bytes[at] != '\n' && bytes[at] != '\r') {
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

    private boolean isBlank(byte b) {
        return (b == ' ' || b == '\t' || b == END_OF_FILE) && b != delimiter;
    }

    private void refill() {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        bufferOffset += position;
        limit -= position;
        position = 0;
        if (limit == buffer.length) {
            if (limit >= MAX_RECORD_BYTES) {
                throw error("the line is longer than the limit of 1 MiB, or a quote opens and never closes");
            }
            buffer = Arrays.copyOf(buffer, 2 * limit);
        }
        try {
            limit += in.readNBytes(buffer, limit, buffer.length - limit);
            exhausted = limit < buffer.length;
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }

    int fields() {
        return fields;
    }

    /** The buffer that {@link #start} and {@link #end} point into, until the next record. */
    byte[] bytes() {
        return buffer;
    }

    int start(int field) {
        return field < fields ? bounds[2 * field] : 0;
    }

    int end(int field) {
        return field < fields ? bounds[2 * field + 1] : 0;
    }

    /** A field without its quotes and the spaces around it; empty if the record is shorter. */
    String text(int field) {
        String text = TextFile.strip(TextFile.decode(buffer, start(field), end(field)));
        boolean quoted = quoting && text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? TextFile.strip(text.substring(1, text.length() - 1).replace("\"\"", "\"")) : text;
    }

    boolean isEmpty(int field) {
        int start = start(field);
        if (start == end(field)) {
            return true;
        }
        boolean plain = buffer[start] > '"';
        return !plain && text(field).isEmpty();
    }

    long line() {
        return line;
    }

    long offset() {
        return bufferOffset + recordStart;
    }

    /** Where the record after this one starts. */
    Mark following() {
        return new Mark(bufferOffset + position, nextLine);
    }

    InvalidInputException error(String problem) {
        return TextFile.error(file, line, problem);
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }
}
