package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.StoppedBySignalException;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.program.CommandLines;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A program failed. The message quotes its command line and the end of its standard error. */
public final class ProgramException extends MpiException {

    private static final int LONGEST_COMMAND = 2000;
    private static final int LONGEST_EXCERPT = 200;

    /** Those of a process that SIGHUP, SIGINT or SIGTERM has ended. */
    private static final Set<Integer> STOP_STATUSES = Set.of(129, 130, 143);

    /** How a shell or Python reports such a signal to a program that this one started. */
    private static final Pattern REPORTS_STOP = Pattern.compile("status (129|130|143)\\b|KeyboardInterrupt");

    private ProgramException(String message) {
        super(message);
    }

    /** {@code what} goes on from the command line, as in "printed nothing". */
    static MpiException of(List<String> words, String what, String standardError, boolean signalled) {
        String message = ControlCharacters.escape(quote(words) + " " + what
                + (standardError.isEmpty() ? "" : "; its standard error ends:\n" + standardError));
        return signalled || REPORTS_STOP.matcher(standardError).find()
                ? new StoppedBySignalException(message)
                : new ProgramException(message);
    }

    static MpiException ofExit(List<String> words, int status, String when, String standardError) {
        return of(words, describeExit(status) + when, standardError, STOP_STATUSES.contains(status));
    }

    static String quote(List<String> words) {
        return "`" + shorten(CommandLines.quote(words), LONGEST_COMMAND) + "`";
    }

    public static String excerpt(String output) {
        return '"' + ControlCharacters.escape(shorten(output.strip(), LONGEST_EXCERPT)) + '"';
    }

    /** The JDK reports death by signal n as status 128 + n. */
    private static String describeExit(int status) {
        String signal = switch (status - 128) {
            case 6 -> "SIGABRT";
            case 9 -> "SIGKILL, perhaps for lack of memory";
            case 11 -> "SIGSEGV";
            case 15 -> "SIGTERM";
            default -> "";
        };
        return "exited with status " + status + (signal.isEmpty() ? "" : " (" + signal + ")");
    }

    private static String shorten(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "...";
    }
}
