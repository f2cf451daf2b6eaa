package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** What an {@code mpi:} endpoint does. */
enum Operation {
    /** Runs the task once, on any free rank. */
    SUBMIT,
    /** Runs the task once per element of the body. */
    SCATTER,
    /** Runs the task once on every rank. */
    ALL,
    /** Writes the body's elements to an HDF5 file, collectively. */
    WRITE,
    /** Writes an extended HDF5 file again as a single one. */
    PACK,
    /** Runs the task on each rank's block of an HDF5 dataset. */
    READ,
    /** Cancels the work of waiting exchanges. */
    CANCEL,
    /** As a consumer: the route is a task on the ranks. */
    TASK;

    static Operation named(String word) {
        return Arrays.stream(values())
                .filter(known -> known.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "the operation is \"" + word + "\", expected one of " + words(values())));
    }

    /** As a URI spells it. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Refuses an option that is given, unless this is one of the operations that it applies to. */
    void allow(String option, boolean given, Operation... appliesTo) {
        if (given && !Arrays.asList(appliesTo).contains(this)) {
            throw new InvalidInputException(
                    option + " does not apply to mpi:" + word() + ", only to " + words(appliesTo));
        }
    }

    private static String words(Operation... operations) {
        return Arrays.stream(operations).map(Operation::word).collect(Collectors.joining(", "));
    }
}
