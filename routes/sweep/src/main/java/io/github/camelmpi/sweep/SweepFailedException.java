package io.github.camelmpi.sweep;

import io.github.camelmpi.api.MpiException;

/** No trial of a sweep succeeded. The message quotes the first failure. */
public class SweepFailedException extends MpiException {

    public SweepFailedException(String message) {
        super(message);
    }
}
