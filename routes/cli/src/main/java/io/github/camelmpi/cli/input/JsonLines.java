package io.github.camelmpi.cli.input;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.support.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of {@code map}'s input that are not blank, read no sooner than they are asked for. */
public final class JsonLines {

    public static final int MAX_LENGTH = 64 << 20;

    /** A line's number from 1, and its text in UTF-8, which is empty if there is a problem. */
    public record Line(long number, byte[] json, @Nullable String problem) {}

    private final String name;
    private final InputStream in;
    private final int maxLength;
    private final char[] buffer = new char[8192];
    private TextDecoder.@Nullable Undecoded text;
    private int position;
    private int limit;
    private boolean afterReturn;
    private boolean inOverlongLine;
    private long number;

    public JsonLines(String name, InputStream in, int maxLength) {
        this.name = name;
        this.in = in;
        this.maxLength = maxLength;
    }

    public Stream<Line> stream() {
        return Stream.generate(this::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }

    private Optional<Line> next() {
        Line line = null;
        try {
            while (line == null && limit >= 0) {
                line = readLine();
            }
        } catch (IOException e) {
            throw new InvalidInputException("cannot read " + name + ": " + ErrorMessages.describe(e), e);
        }
        return Optional.ofNullable(line);
    }

    /** Null for a blank line. */
    private @Nullable Line readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = read(); c >= 0 && c != '\n'; c = read()) {
            if (inOverlongLine) {
                continue;
            }
            if (line.length() == maxLength) {
                inOverlongLine = true;
                return new Line(number + 1, new byte[0], "longer than the limit of " + (maxLength >> 20) + " MiB");
            }
            line.append((char) c);
        }
        inOverlongLine = false;
        number++;
        try {
            // Any line may have a mark, since files get concatenated.
            String json = text().decode(name, line.toString());
            json = json.startsWith("\uFEFF") ? json.substring(1) : json;
            return json.isBlank() ? null : new Line(number, json.getBytes(StandardCharsets.UTF_8), null);
        } catch (InvalidInputException e) {
            return new Line(number, new byte[0], e.getMessage());
        }
    }

    /** The next character, with CR and CRLF as LF. It never looks ahead, which would wait for the next line. */
    private int read() throws IOException {
        while (true) {
            if (position == limit) {
                position = 0;
                limit = text().reader().read(buffer);
            }
            if (limit < 0) {
                return -1;
            }
            char c = buffer[position++];
            boolean skip = afterReturn && c == '\n';
            afterReturn = c == '\r';
            if (!skip) {
                return afterReturn ? '\n' : c;
            }
        }
    }

    private TextDecoder.Undecoded text() throws IOException {
        if (text == null) {
            text = TextDecoder.open(in, 0);
        }
        return text;
    }
}
