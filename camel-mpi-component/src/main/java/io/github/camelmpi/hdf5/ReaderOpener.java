package io.github.camelmpi.hdf5;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import java.nio.file.Path;

/** What {@link Hdf5Reader#open} finds. */
public final class ReaderOpener implements Hdf5Reader.Opener {

    @Override
    public Hdf5Reader open(Path file) {
        return Hdf5Libraries.get().open(file);
    }
}
