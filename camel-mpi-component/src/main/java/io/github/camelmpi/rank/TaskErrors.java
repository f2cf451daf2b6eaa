package io.github.camelmpi.rank;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException.Remote;
import io.github.camelmpi.wire.frame.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what a task threw into text for the host. */
final class TaskErrors {

    private static final int LONGEST_TEXT = 64 << 10;
    private static final int DEEPEST_CAUSE = 16;
    private static final long EXIT_MILLIS = 2_000;

    private TaskErrors() {}

    static Result.Status status(Throwable thrown) {
        boolean released = causes(thrown).anyMatch(cause -> cause instanceof CollectiveException e && e.isReleased());
        return released ? Result.Status.RELEASED : Result.Status.THREW;
    }

    static Remote remote(Throwable thrown) {
        String type = thrown.getClass().getName();
        try {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            return new Remote(
                    type,
                    cut(Objects.requireNonNullElse(thrown.getMessage(), "")),
                    cut(trace.toString().stripTrailing()),
                    thrown instanceof InvalidInputException);
        } catch (RuntimeException | StackOverflowError e) {
            return new Remote(type, "", type + " (it failed to describe itself)", false);
        }
    }

    /** The exception and its causes on one line. */
    static String chain(Throwable thrown) {
        return cut(causes(thrown)
                .map(cause -> cause instanceof MpiException ? cause.getMessage() : cause.toString())
                .collect(Collectors.joining(": ")));
    }

    /**
     * Delays a failure while the JVM is exiting. When the launcher ends a job, shutdown hooks close resources that
     * running tasks use; what they throw then is not their own failure, and the host must run them again.
     */
    static void delayIfExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        } catch (IllegalStateException exiting) {
            // Bounded, and ended by an interrupt, because a host in this JVM may be stopping the world from a hook.
            try {
                Thread.sleep(EXIT_MILLIS);
            } catch (InterruptedException cancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
    }

    private static String cut(String text) {
        return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + " [cut]";
    }
}
