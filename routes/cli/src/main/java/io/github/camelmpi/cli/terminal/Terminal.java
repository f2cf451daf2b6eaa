package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.ControlCharacters;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** The process's standard streams: results on one; notices, logs and a line of progress on the other. */
public final class Terminal {

    /** The start script sets it when standard error is a terminal. */
    private static final int COLUMNS = Integer.getInteger("camelmpi.columns", 0);

    private static final ProgressLine PROGRESS =
            new ProgressLine(new FileOutputStream(FileDescriptor.err), COLUMNS, System::nanoTime);

    private static volatile @Nullable String lostOutput;

    private Terminal() {}

    /**
     * Makes both streams UTF-8, and keeps what is printed to them from mixing with the progress line. Standard error
     * quotes programs and files, so their control characters are spelt out there.
     */
    public static void install() {
        OutputStream watched = new ProxyOutputStream(results()) {
            @Override
            protected void handleIOException(IOException error) {
                if (!isClosedPipe(error)) {
                    lostOutput = String.valueOf(error.getMessage());
                }
            }
        };
        System.setOut(new PrintStream(watched, true, StandardCharsets.UTF_8));
        System.setErr(
                new PrintStream(
                        PROGRESS.around(new FileOutputStream(FileDescriptor.err)), true, StandardCharsets.UTF_8) {
                    @Override
                    public void print(@Nullable String text) {
                        super.print(ControlCharacters.escape(String.valueOf(text)));
                    }
                });
    }

    /** Why something printed to {@code System.out} was lost. A reader that stops early, as head does, loses nothing. */
    public static Optional<String> lostOutput() {
        System.out.flush();
        return Optional.ofNullable(lostOutput);
    }

    /** Whether a write failed because its reader has gone. Java has no type of exception for that. */
    public static boolean isClosedPipe(IOException error) {
        return String.valueOf(error.getMessage()).contains("Broken pipe");
    }

    /** The exit status after a failed write of results, if their reader has just gone. Any other failure is thrown. */
    public static int statusAfter(IOException error) {
        if (isClosedPipe(error)) {
            return ExitStatus.CLOSED_PIPE;
        }
        throw new MpiException("cannot write to standard output: " + error.getMessage(), error);
    }

    /** Whether standard output is a terminal. */
    public static boolean showsResults() {
        try {
            return Path.of("/proc/self/fd/1").toRealPath().toString().matches("/dev/(pts/|tty).*");
        } catch (IOException aPipe) {
            return false;
        }
    }

    /** Prints a line of a summary, which may quote a file, on standard output. */
    public static void print(String line) {
        System.out.println(ControlCharacters.escape(line));
    }

    /** Standard output for a command that must know when a write fails, which {@code System.out} hides. */
    public static OutputStream results() {
        return PROGRESS.around(new FileOutputStream(FileDescriptor.out));
    }

    /** Tells the user something, on standard error. */
    public static void notice(String message) {
        System.err.println("camel-mpi: " + message);
    }

    /** Shows how far the work has come. Any thread may call it, as often as it likes. */
    public static void progress(String text) {
        if (!SignalHandler.received()) {
            PROGRESS.show(ControlCharacters.escape(text));
        }
    }

    /** As {@link #progress(String)}, after a bar that is filled to {@code done / total}. */
    public static void progress(long done, long total, String text) {
        progress(PROGRESS.bar(done, total) + text);
    }

    /** Ends a phase, leaving its last line of progress in view. */
    public static void endProgress() {
        PROGRESS.end();
    }
}
