package io.github.camelmpi.rank.program;

import io.github.camelmpi.support.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;

/** A rank's private folder for result files. The reaper removes it when the rank is killed. */
record Scratch(TemporaryFolder temporary) implements AutoCloseable {

    static Scratch create(Path parent) throws IOException {
        return new Scratch(TemporaryFolder.create(parent, "camel-mpi-scratch-"));
    }

    Path folder() {
        return temporary.path();
    }

    @Override
    public void close() throws IOException {
        temporary.close();
    }
}
