package io.github.camelmpi.api;

/** A rank died or stopped responding, and the work will not be run again. */
public class RankLostException extends MpiException {

    public RankLostException(String message) {
        super(message);
    }
}
