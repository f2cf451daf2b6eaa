package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/** An option, a body or a file is wrong, so trying again will not help. The command line exits with 2. */
public class InvalidInputException extends MpiException {

    public InvalidInputException(String message) {
        super(message);
    }

    public InvalidInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
