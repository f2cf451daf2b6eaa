package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/** The parent of every error that camel-mpi reports. */
public class MpiException extends RuntimeException {

    public MpiException(String message) {
        super(message);
    }

    public MpiException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
