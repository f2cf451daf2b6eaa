package io.github.camelmpi.api;

/** A task had not finished by its deadline. It may not even have started. */
public class DeadlineExceededException extends TaskTimeoutException {
    public DeadlineExceededException(String message) {
        super(message);
    }
}
