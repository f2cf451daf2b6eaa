package io.github.camelmpi.api;

import java.nio.file.Path;
import java.util.function.Function;

/** Finds the reader behind {@link Hdf5Reader#open} by name, since this package depends on no other. */
final class Hdf5Readers {

    private static final String OPENER = "io.github.camelmpi.hdf5.ReaderOpener";

    private Hdf5Readers() {}

    @SuppressWarnings("unchecked") // it is our own class
    static Hdf5Reader open(Path file) {
        try {
            Object opener = Class.forName(OPENER).getConstructor().newInstance();
            return ((Function<Path, Hdf5Reader>) opener).apply(file);
        } catch (ReflectiveOperationException e) {
            throw new MpiException("cannot load " + OPENER, e);
        }
    }
}
