package io.github.camelmpi.world.launch;

import io.github.camelmpi.wire.log.LogRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Sorts a launcher's output by rank and passes it to the host's log. Each stream is read by a thread of its own. */
final class JobLog {

    /** Where plain output is logged: standard output at INFO, standard error at WARN. */
    static final String OUTPUT_LOGGER = "io.github.camelmpi.rank.output";

    private static final Logger LOG = LoggerFactory.getLogger(JobLog.class);
    private static final int LONGEST_LINE = 1 << 16;
    private static final long TRACE_PAUSE_NANOS = 200_000_000;
    private static final long POLL_MILLIS = 5;
    private static final Pattern TRACE_LINE = Pattern.compile("\t|Caused by: ");
    private static final Pattern JVM_NOISE = Pattern.compile(
            ".*TransparentHugePages (disabled;|is not supported).*|(NOTE: )?Picked up \\w+_OPTIONS: .*");

    enum Stream {
        OUT,
        ERR
    }

    private final Pattern tag;
    private final int firstRank;
    private final @Nullable String secret;
    private final Consumer<LogRecord> sink;
    private final JobOutputTail tail = new JobOutputTail();
    private volatile String endReport = "";

    /**
     * @param firstRank the world's number for the launcher's rank 0
     * @param secret is blanked wherever a rank prints it
     */
    JobLog(Pattern tag, int firstRank, @Nullable String secret, Consumer<LogRecord> sink) {
        this.tag = tag;
        this.firstRank = firstRank;
        this.secret = secret;
        this.sink = sink;
    }

    /** Says how a line begins in which a rank's script tells its JVM's exit status. */
    void expectEndReports(String start) {
        endReport = start;
    }

    JobOutputTail tail() {
        return tail;
    }

    /** Reads a stream to its end. */
    void read(InputStream bytes, Stream stream) {
        Demultiplexer demultiplexer = new Demultiplexer(stream == Stream.OUT ? Level.INFO : Level.WARN);
        char[] buffer = new char[8192];
        try (Reader reader = new InputStreamReader(bytes, StandardCharsets.UTF_8)) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                demultiplexer.add(buffer, count);
                // A printed stack trace arrives line by line, so a rank's text is held back until that rank pauses.
                while (demultiplexer.releasePaused() && !reader.ready()) {
                    Thread.sleep(POLL_MILLIS);
                }
            }
        } catch (IOException | InterruptedException e) {
            LOG.debug("The launcher's output broke off", e);
        }
        demultiplexer.finish();
    }

    private String redact(String text) {
        return secret == null || secret.isEmpty() ? text : text.replace(secret, "***");
    }

    /** mpirun tags each piece that it reads, so one line of its output may hold pieces of several ranks' lines. */
    private final class Demultiplexer {

        private final Level level;
        private final Map<Integer, RankStream> ranks = new HashMap<>();
        private final StringBuilder line = new StringBuilder();
        private @Nullable RankStream current;

        Demultiplexer(Level level) {
            this.level = level;
        }

        void add(char[] text, int count) {
            for (int i = 0; i < count; i++) {
                if (text[i] == '\n') {
                    sort(true);
                } else if (line.append(text[i]).length() >= 2 * LONGEST_LINE) {
                    sort(false);
                }
            }
        }

        /** Tells whether any text is still held back. */
        boolean releasePaused() {
            long now = System.nanoTime();
            boolean holding = false;
            for (RankStream rank : ranks.values()) {
                if (now - rank.heldAt > TRACE_PAUSE_NANOS) {
                    rank.release();
                }
                holding |= !rank.held.isEmpty();
            }
            return holding;
        }

        void finish() {
            sort(true);
            for (RankStream rank : ranks.values()) {
                rank.endLine();
                rank.release();
            }
        }

        private void sort(boolean ended) {
            Matcher tags = tag.matcher(line);
            int start = 0;
            while (tags.find()) {
                give(line.substring(start, tags.start()));
                current =
                        ranks.computeIfAbsent(Integer.valueOf(tags.group(1)), number -> new RankStream(number, level));
                start = tags.end();
            }
            give(line.substring(start));
            line.setLength(0);
            if (ended && current != null) {
                current.endLine();
                current = null;
            }
        }

        private void give(String piece) {
            if (current != null) {
                current.append(piece);
            } else if (!piece.isBlank()) {
                String said = redact(piece);
                LOG.debug("{}", said);
                tail.addLauncherLine(said);
            }
        }
    }

    /** One stream of one rank. */
    private final class RankStream {

        private final int number;
        private final String mark;
        private final Level plainLevel;
        private final LogRecord.Assembler records = new LogRecord.Assembler();
        private final StringBuilder line = new StringBuilder();
        private final StringBuilder held = new StringBuilder();
        private long heldAt;

        RankStream(int number, Level plainLevel) {
            this.number = number;
            this.mark = "[rank " + (firstRank + number) + "] ";
            this.plainLevel = plainLevel;
        }

        void append(String piece) {
            if (line.append(piece).length() >= LONGEST_LINE) {
                endLine();
            }
        }

        void endLine() {
            String text = line.toString();
            line.setLength(0);
            int report = endReport.isEmpty() ? -1 : text.lastIndexOf(endReport);
            if (report >= 0) {
                tail.rankEnded(
                        number,
                        firstRank + number,
                        NumberUtils.toInt(
                                text.substring(report + endReport.length()).strip()));
                text = text.substring(0, report);
            }
            int start = LogRecord.Assembler.start(text);
            plain((start < 0 ? text : text.substring(0, start)).stripTrailing());
            if (start >= 0) {
                release();
                records.add(text.substring(start)).ifPresent(this::log);
            }
        }

        private void plain(String text) {
            if (text.isEmpty() || JVM_NOISE.matcher(text).matches()) {
                return;
            }
            if (!TRACE_LINE.matcher(text).lookingAt() || held.length() >= LONGEST_LINE) {
                release();
            }
            held.append(held.isEmpty() ? "" : "\n").append(text);
            heldAt = System.nanoTime();
        }

        void release() {
            if (!held.isEmpty()) {
                log(new LogRecord(plainLevel, OUTPUT_LOGGER, held.toString()));
                held.setLength(0);
            }
        }

        private void log(LogRecord record) {
            String text = redact(record.text());
            if (record.logger().equals(OUTPUT_LOGGER) || record.level().toInt() >= Level.WARN.toInt()) {
                tail.addRankMessage(mark, text);
            }
            sink.accept(new LogRecord(record.level(), record.logger(), mark + text, record.context()));
        }
    }
}
