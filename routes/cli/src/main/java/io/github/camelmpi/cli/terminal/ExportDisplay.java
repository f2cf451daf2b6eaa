package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.support.Durations;
import io.github.camelmpi.weights.ExportListener;
import java.time.Duration;
import java.util.Locale;

/** Shows an export on the terminal: its size first, then a bar with the rate and the time left. */
public final class ExportDisplay implements ExportListener {

    private volatile double bytesPerRow;
    private long firstRows;
    private long firstNanos;

    @Override
    public void starting(Forecast forecast) {
        Terminal.notice(String.format(
                Locale.ROOT,
                "writing about %s: %s, %s by %s",
                size((double) forecast.bytes()),
                count(forecast.cells(), "cell"),
                count(forecast.rows(), "row"),
                count(forecast.electrodes(), "electrode")));
        bytesPerRow = (double) forecast.bytes() / forecast.rows();
    }

    @Override
    public void notice(String message) {
        Terminal.notice(message);
    }

    /** The rate counts from the first rows, so that the launch of the ranks is no part of it. */
    @Override
    public synchronized void progressed(long rows, long totalRows) {
        String text = 100 * rows / totalRows + "%";
        if (firstRows == 0) {
            firstRows = rows;
            firstNanos = System.nanoTime();
        } else if (rows > firstRows) {
            double rowsPerSecond = (rows - firstRows) * 1e9 / (System.nanoTime() - firstNanos);
            Duration left = Duration.ofMillis((long) ((totalRows - rows) * 1e3 / rowsPerSecond));
            text += ", " + size(rowsPerSecond * bytesPerRow) + "/s, " + Durations.format(left) + " left";
        }
        Terminal.progress(rows, totalRows, text);
    }

    /** Such as "17.1 GB". */
    public static String size(double bytes) {
        String[] units = {"kB", "MB", "GB", "TB", "PB"};
        int unit = 0;
        double value = bytes / 1000;
        for (; value >= 1000 && unit < units.length - 1; unit++) {
            value /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f %s", value, units[unit]);
    }

    /** Such as "1 cell" or "4,096 cells". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
