package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.support.FileErrors;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.RuntimeCamelException;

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

    /** Any part may be the one that meets the limit on open files. */
    private static String remedy(Throwable error) {
        return chain(error).stream().anyMatch(cause -> message(cause).contains("Too many open files"))
                ? "\nRaise the limit on open files (ulimit -n), or run fewer ranks on this machine."
                : "";
    }

    public static Optional<MpiException> ours(Throwable error) {
        return chain(error).stream()
                .filter(MpiException.class::isInstance)
                .map(MpiException.class::cast)
                .findFirst();
    }

    /** Our own errors say everything, so what wraps them is left out. Others are told cause by cause. */
    public static String describe(Throwable error) {
        Optional<MpiException> ours = ours(error);
        if (ours.isPresent()) {
            return message(ours.get());
        }
        StringBuilder text = new StringBuilder();
        for (Throwable cause : chain(error)) {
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

    static List<Throwable> chain(Throwable error) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = error; cause != null && !chain.contains(cause); cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }
}
