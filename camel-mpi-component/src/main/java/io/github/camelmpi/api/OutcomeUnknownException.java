package io.github.camelmpi.api;

/** A task that must not run twice was on a rank when the world died: it may or may not have run. */
public class OutcomeUnknownException extends RankLostException {

    public OutcomeUnknownException(String message) {
        super(message);
    }
}
