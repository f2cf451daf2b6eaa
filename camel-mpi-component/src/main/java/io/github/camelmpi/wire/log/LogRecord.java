package io.github.camelmpi.wire.log;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

/**
 * A rank's log record on its way through the launcher's standard error. Launchers break long lines and mix the ranks'
 * lines, so a record travels as short lines of ASCII that say whether more follow.
 *
 * @param context the MDC
 */
public record LogRecord(Level level, String logger, String text, Map<String, String> context) {

    /** The system property with the lowest level that a rank sends. */
    public static final String LEVEL_PROPERTY = "camelmpi.log.level";

    private static final String MARK = "@camel-mpi-log";
    private static final char MORE = '+';
    private static final char LAST = '.';
    private static final int PIECE = 900;
    private static final int MAX_TEXT = 1 << 18;
    private static final int ESCAPE_LENGTH = 5;

    public LogRecord(Level level, String logger, String text) {
        this(level, logger, text, Map.of());
    }

    /** Passes it to this process's own log. */
    public void log() {
        context.forEach(MDC::put);
        try {
            LoggerFactory.getLogger(logger).atLevel(level).log("{}", text);
        } finally {
            context.keySet().forEach(MDC::remove);
        }
    }

    /** The lines that carry this record. Text beyond 256 Ki characters is cut. */
    public List<String> toLines() {
        String kept = text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT) + " [cut]";
        String entries = context.entrySet().stream()
                .map(entry -> URLEncoder.encode(entry.getKey(), StandardCharsets.UTF_8) + "="
                        + URLEncoder.encode(entry.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
        String whole = escape(level + " " + logger.replace(' ', '_') + " " + entries + " " + kept);
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < whole.length(); start += PIECE) {
            int end = Math.min(start + PIECE, whole.length());
            lines.add(MARK + (end < whole.length() ? MORE : LAST) + whole.substring(start, end));
        }
        return lines;
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            // '<' is escaped so that no text looks like a launcher's tag.
            if (c < ' ' || c > '~' || c == '\\' || c == '<') {
                escaped.append('\\').append(Integer.toHexString(0x10000 | c), 1, ESCAPE_LENGTH);
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Puts one rank's records together again. */
    public static final class Assembler {

        private final StringBuilder pieces = new StringBuilder();

        /** Where a record's part starts in this line, after any unfinished plain output; -1 if it has none. */
        public static int start(String line) {
            return line.indexOf(MARK);
        }

        /** Takes a line from its {@link #start}, and gives the record that it completes. */
        public Optional<LogRecord> add(String line) {
            pieces.append(line, Math.min(line.length(), MARK.length() + 1), line.length());
            if (line.startsWith(MARK + MORE) && pieces.length() < 2 * MAX_TEXT * ESCAPE_LENGTH) {
                return Optional.empty();
            }
            String whole = pieces.toString();
            pieces.setLength(0);
            try {
                String[] fields = unescape(whole).split(" ", 4);
                return Optional.of(new LogRecord(Level.valueOf(fields[0]), fields[1], fields[3], context(fields[2])));
            } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
                return Optional.of(new LogRecord(Level.WARN, LogRecord.class.getName(), whole));
            }
        }

        private static Map<String, String> context(String entries) {
            Map<String, String> context = new HashMap<>();
            for (String entry : entries.isEmpty() ? new String[0] : entries.split("&", -1)) {
                String[] parts = entry.split("=", 2);
                context.put(
                        URLDecoder.decode(parts[0], StandardCharsets.UTF_8),
                        URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
            }
            return context;
        }

        private static String unescape(String escaped) {
            StringBuilder text = new StringBuilder();
            int i = 0;
            while (i < escaped.length()) {
                boolean escape = escaped.charAt(i) == '\\';
                text.append(
                        escape ? (char) Integer.parseInt(escaped, i + 1, i + ESCAPE_LENGTH, 16) : escaped.charAt(i));
                i += escape ? ESCAPE_LENGTH : 1;
            }
            return text.toString();
        }
    }
}
