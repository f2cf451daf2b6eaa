package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/** A task ran past its timeout. */
public class TaskTimeoutException extends MpiException {

    public TaskTimeoutException(String message) {
        super(message);
    }

    public TaskTimeoutException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
