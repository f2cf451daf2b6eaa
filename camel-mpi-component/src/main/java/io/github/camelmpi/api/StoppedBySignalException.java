package io.github.camelmpi.api;

/** A signal such as SIGINT or SIGTERM stopped a task's program. The same signal may be about to stop the host. */
@Internal
public class StoppedBySignalException extends MpiException {

    public StoppedBySignalException(String message) {
        super(message);
    }
}
