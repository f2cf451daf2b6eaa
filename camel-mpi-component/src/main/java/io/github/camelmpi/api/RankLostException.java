package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/** A rank died or stopped responding, and the work will not be run again. */
public class RankLostException extends MpiException {

    public RankLostException(String message) {
        super(message);
    }

    public RankLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
