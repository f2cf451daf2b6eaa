package io.github.camelmpi.api;

/** A value cannot travel between host and rank: its type is unsupported, or it is too large. */
public class PayloadException extends InvalidInputException {

    public PayloadException(String message) {
        super(message);
    }
}
