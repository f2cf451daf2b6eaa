package io.github.camelmpi.cli.terminal;

import static org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.FileErrors;
import java.nio.file.FileSystemException;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.RuntimeCamelException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Turns an exception into a message for the user. */
public final class ErrorMessages {

    private ErrorMessages() {}

    /** Prints the error, unless it only follows from a signal, and returns the exit status. */
    public static int report(Throwable error) {
        if (!SignalHandler.received()) {
            Terminal.notice(describe(error) + remedy(error));
        }
        if (LogProvider.verbose()) {
            error.printStackTrace();
        }
        return ExitStatus.of(error);
    }

    /** Any part may meet the limit on open files, for which Java has no type of exception. */
    private static String remedy(Throwable error) {
        return getThrowableList(error).stream().anyMatch(cause -> message(cause).contains("Too many open files"))
                ? "\nRaise the limit on open files (ulimit -n), or run fewer ranks on this machine."
                : "";
    }

    /** The outermost of camel-mpi's own errors among the causes. */
    public static Optional<MpiException> mpiCause(Throwable error) {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(error, MpiException.class));
    }

    /** Our own errors say everything, so what wraps them is left out. Others are told cause by cause. */
    public static String describe(Throwable error) {
        Optional<MpiException> ours = mpiCause(error);
        if (ours.isPresent()) {
            return message(ours.get());
        }
        StringBuilder text = new StringBuilder();
        for (Throwable cause : getThrowableList(error)) {
            if (!onlyWraps(cause) && text.indexOf(message(cause)) < 0) {
                text.append(text.isEmpty() ? "" : ": ").append(message(cause));
            }
        }
        return text.toString();
    }

    private static boolean onlyWraps(Throwable error) {
        return error.getCause() != null
                && (error instanceof CamelExecutionException
                        || error instanceof CompletionException
                        || error instanceof ExecutionException
                        || (error instanceof RuntimeCamelException && error.getMessage() == null)
                        || error.getCause().toString().equals(error.getMessage()));
    }

    private static String message(Throwable error) {
        String message = error.getMessage();
        if (error instanceof FileSystemException failed && failed.getReason() == null) {
            return message + ": " + FileErrors.reason(failed);
        }
        return message == null || message.isBlank() ? error.getClass().getName() : message.strip();
    }
}
