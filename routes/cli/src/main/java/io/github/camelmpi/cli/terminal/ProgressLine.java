package io.github.camelmpi.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A line that is redrawn in place on a terminal, and in a log is printed now and then, ever more rarely. The library
 * me.tongfei:progressbar would add 0.2 s of CPU time to a command, and load native code into the host.
 */
final class ProgressLine {

    private static final String ERASE = "\r\033[K";
    private static final int BAR_WIDTH = 20;
    private static final long REDRAW = Duration.ofMillis(100).toNanos();
    private static final long FIRST_LOG_PAUSE = Duration.ofSeconds(2).toNanos();
    private static final long LAST_LOG_PAUSE = Duration.ofMinutes(1).toNanos();

    private final OutputStream out;
    private final int columns;
    private final LongSupplier nanoTime;

    private @Nullable String latest;
    private @Nullable String printed;
    private boolean onScreen;
    private long printedAt;
    private long pause;

    /** A log has 0 columns. */
    ProgressLine(OutputStream out, int columns, LongSupplier nanoTime) {
        this.out = out;
        this.columns = columns;
        this.nanoTime = nanoTime;
    }

    synchronized void show(String text) {
        latest = text;
        long now = nanoTime.getAsLong();
        if (printed != null && (now - printedAt < pause || (columns == 0 && text.equals(printed)))) {
            return;
        }
        if (columns > 0) {
            pause = REDRAW;
            draw(text);
        } else {
            pause = printed == null ? FIRST_LOG_PAUSE : Math.min(2 * pause, LAST_LOG_PAUSE);
            print(text + "\n");
        }
        printed = text;
        printedAt = now;
    }

    synchronized void end() {
        if (latest != null && (columns > 0 || !latest.equals(printed))) {
            print((onScreen ? ERASE : "") + latest + "\n");
        }
        latest = null;
        printed = null;
        onScreen = false;
    }

    String bar(long done, long total) {
        if (columns == 0 || total <= 0) {
            return "";
        }
        int filled = (int) (BAR_WIDTH * Math.max(0, Math.min(1, (double) done / total)));
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
    }

    /** A stream that may go to the same terminal: what is written to it appears above the line. */
    OutputStream around(OutputStream other) {
        if (columns == 0) {
            return other;
        }
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                synchronized (ProgressLine.this) {
                    if (onScreen) {
                        print(ERASE);
                        onScreen = false;
                    }
                }
                // Outside the lock: a full pipe blocks here, and must not block those who report progress.
                other.write(bytes, offset, length);
                synchronized (ProgressLine.this) {
                    if (latest != null && length > 0 && bytes[offset + length - 1] == '\n') {
                        draw(latest);
                    }
                }
            }
        };
    }

    private void draw(String text) {
        // A line that wraps cannot be erased.
        String line = text.replaceAll("\\p{Cntrl}", " ");
        print(ERASE + line.substring(0, Math.min(line.length(), columns - 1)));
        onScreen = true;
    }

    private void print(String text) {
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException nobodyIsWatching) {
            onScreen = false;
        }
    }
}
