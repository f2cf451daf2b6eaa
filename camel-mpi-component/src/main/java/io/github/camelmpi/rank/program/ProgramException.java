package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.ControlCharacters;
import java.util.List;

/** A program failed. The message quotes its command line and the end of its standard error. */
final class ProgramException extends MpiException {

    private static final int LONGEST_COMMAND = 2000;
    private static final int LONGEST_EXCERPT = 200;

    ProgramException(List<String> words, String what, String standardError) {
        super(ControlCharacters.escape(quote(words) + " " + what
                + (standardError.isEmpty() ? "" : "; its standard error ends:\n" + standardError)));
    }

    static String quote(List<String> words) {
        return "`" + shorten(CommandLines.quote(words), LONGEST_COMMAND) + "`";
    }

    static String excerpt(String output) {
        return '"' + ControlCharacters.escape(shorten(output.strip(), LONGEST_EXCERPT)) + '"';
    }

    /** The JDK reports death by signal n as status 128 + n. */
    static String describeExit(int status) {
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
