package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/** The world could not be launched, is broken, or has stopped. */
public class WorldUnavailableException extends MpiException {

    public WorldUnavailableException(String message) {
        super(message);
    }

    public WorldUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
