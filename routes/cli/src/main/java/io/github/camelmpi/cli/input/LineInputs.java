package io.github.camelmpi.cli.input;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.support.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The lines of {@code map}'s input that are not blank, read no sooner than they are asked for. */
public final class LineInputs {

    public static final int MAX_LENGTH = 64 << 20;

    /** The field that holds a line of plain text. */
    public static final String FIELD = "line";

    private final String name;
    private final InputStream in;
    private final boolean json;
    private final int maxLength;
    private final char[] buffer = new char[8192];
    private TextDecoder.@Nullable Undecoded text;
    private int position;
    private int limit;
    private boolean afterReturn;
    private boolean inOverlongLine;
    private long number;

    /** @param json whether each line is JSON, rather than plain text */
    public LineInputs(String name, InputStream in, boolean json, int maxLength) {
        this.json = json;
        this.name = name;
        this.in = in;
        this.maxLength = maxLength;
    }

    public Stream<Input> stream() {
        return Stream.generate(this::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }

    private Optional<Input> next() {
        Input line = null;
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
    private @Nullable Input readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = read(); c >= 0 && c != '\n'; c = read()) {
            if (inOverlongLine) {
                continue;
            }
            if (line.length() == maxLength) {
                inOverlongLine = true;
                return Input.refused(number + 1, "longer than the limit of " + (maxLength >> 20) + " MiB");
            }
            line.append((char) c);
        }
        inOverlongLine = false;
        number++;
        try {
            // Any line may have a mark, since files get concatenated.
            String content = StringUtils.stripStart(text().decode(name, line.toString()), "\uFEFF");
            if (content.isBlank()) {
                return null;
            }
            return json
                    ? new Input(number, content.getBytes(StandardCharsets.UTF_8), null)
                    : Input.of(number, Map.of(FIELD, content));
        } catch (InvalidInputException e) {
            return Input.refused(number, String.valueOf(e.getMessage()));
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
