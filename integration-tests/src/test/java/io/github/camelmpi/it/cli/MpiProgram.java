package io.github.camelmpi.it.cli;

import io.github.camelmpi.it.hdf5.H5py;
import java.io.IOException;
import java.nio.file.Path;

/** An ordinary MPI program in C, which says where its ranks are. */
public final class MpiProgram {
    private MpiProgram() {}

    /** Builds it as the file "places". */
    public static void buildIn(Path folder) throws IOException, InterruptedException {
        H5py.run(
                "mpicc",
                "-o",
                folder.resolve("places").toString(),
                Invocation.CHECKOUT
                        .resolve("integration-tests/src/test/resources/programs/places.c")
                        .toString());
    }
}
