package io.github.camelmpi.api;

/** Thrown by {@link TaskContext#report} in a trial that its sweep has stopped early. */
public class TrialStoppedException extends MpiException {

    public TrialStoppedException(String message) {
        super(message);
    }
}
