package io.github.camelmpi.api;

/** A task ran past its timeout. */
public class TaskTimeoutException extends MpiException {

    public TaskTimeoutException(String message) {
        super(message);
    }
}
