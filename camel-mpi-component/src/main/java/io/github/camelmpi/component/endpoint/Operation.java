package io.github.camelmpi.component.endpoint;

import java.util.Locale;

/** What an {@code mpi:} endpoint does. */
public enum Operation {
    /** Runs the task once, on any free rank. */
    SUBMIT,
    /** Runs the task once per element of the body. */
    SCATTER,
    /** Runs the task once on every rank. */
    ALL,
    /** Writes the body's elements to an HDF5 file, collectively. */
    WRITE,
    /** Runs the task on each rank's block of an HDF5 dataset. */
    READ,
    /** Cancels the work of waiting exchanges. */
    CANCEL,
    /** As a consumer: the route is a task on the ranks. */
    TASK;

    /** As a URI spells it. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
