package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.support.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;

/** A hidden folder beside a file, for everything that one write needs for a while. */
record Staging(TemporaryFolder temporary) implements AutoCloseable {

    static Staging in(Path parent) throws IOException {
        return new Staging(TemporaryFolder.create(parent, ".camel-mpi-write-"));
    }

    Path folder() {
        return temporary.path();
    }

    @Override
    public void close() {
        temporary.close();
    }
}
