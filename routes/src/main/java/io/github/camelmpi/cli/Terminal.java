package io.github.camelmpi.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The process's standard streams: results on one; notices, logs and a line of progress on the other. */
final class Terminal {

    /** The start script sets it when standard error is a terminal. */
    private static final int COLUMNS = Integer.getInteger("camelmpi.columns", 0);

    private static final ProgressLine PROGRESS =
            new ProgressLine(new FileOutputStream(FileDescriptor.err), COLUMNS, System::nanoTime);

    private Terminal() {}

    /** Makes both streams UTF-8, and keeps what is printed to them from mixing with the progress line. */
    static void install() {
        System.setOut(new PrintStream(
                PROGRESS.around(new FileOutputStream(FileDescriptor.out)), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(
                PROGRESS.around(new FileOutputStream(FileDescriptor.err)), true, StandardCharsets.UTF_8));
    }

    /** Standard output for a command that must know when a write fails, which {@code System.out} hides. */
    static OutputStream results() {
        return PROGRESS.around(new FileOutputStream(FileDescriptor.out));
    }

    /** Tells the user something, on standard error. */
    static void notice(String message) {
        System.err.println("camel-mpi: " + message);
    }

    /** Shows how far the work has come. Any thread may call it, as often as it likes. */
    static void progress(String text) {
        if (!Signals.received()) {
            PROGRESS.show(text);
        }
    }

    /** As {@link #progress(String)}, after a bar that is filled to {@code done / total}. */
    static void progress(long done, long total, String text) {
        progress(PROGRESS.bar(done, total) + text);
    }

    /** Ends a phase, leaving its last line of progress in view. */
    static void endProgress() {
        PROGRESS.end();
    }
}
