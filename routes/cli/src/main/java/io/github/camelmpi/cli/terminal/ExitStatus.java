package io.github.camelmpi.cli.terminal;

import static org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskFailedException;

/** The exit statuses of a command. */
public final class ExitStatus {

    public static final int DONE = 0;
    public static final int WORK_FAILED = 1;
    public static final int BAD_INPUT = 2;

    /** What a shell reports for a program that wrote to a closed pipe. */
    public static final int CLOSED_PIPE = 141;

    private ExitStatus() {}

    /** The status of a command that ends with this error. */
    public static int of(Throwable error) {
        boolean badInput = getThrowableList(error).stream()
                .anyMatch(cause -> cause instanceof InvalidInputException
                        || (cause instanceof TaskFailedException failed
                                && failed.remote().invalidInput()));
        return badInput ? BAD_INPUT : WORK_FAILED;
    }
}
