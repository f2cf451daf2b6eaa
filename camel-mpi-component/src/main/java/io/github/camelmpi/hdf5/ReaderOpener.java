package io.github.camelmpi.hdf5;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import java.nio.file.Path;
import java.util.function.Function;

/** What {@link Hdf5Reader#open} finds. */
public final class ReaderOpener implements Function<Path, Hdf5Reader> {

    @Override
    public Hdf5Reader apply(Path file) {
        return Hdf5Libraries.get().open(file);
    }
}
