package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskFailedException;

/** The exit statuses of a command. */
public final class ExitStatus {

    public static final int DONE = 0;
    public static final int WORK_FAILED = 1;
    public static final int BAD_INPUT = 2;

    private ExitStatus() {}

    /** The status of a command that ends with this error. */
    public static int of(Throwable error) {
        boolean badInput = ErrorMessages.chain(error).stream()
                .anyMatch(cause -> cause instanceof InvalidInputException
                        || (cause instanceof TaskFailedException failed
                                && failed.remote().invalidInput()));
        return badInput ? BAD_INPUT : WORK_FAILED;
    }
}
