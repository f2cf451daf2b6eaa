package io.github.camelmpi.sweep;

import io.github.camelmpi.api.MpiException;

/** Camel or the route stopped while a sweep ran. Its finished trials are kept, and the same folder resumes it. */
public class SweepInterruptedException extends MpiException {

    public SweepInterruptedException(String message) {
        super(message);
    }
}
