package io.github.camelmpi.component.hdf5;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of {@code mpi:write} and {@code mpi:read}. */
@UriParams
public class Hdf5Options {

    @UriParam(label = "producer,hdf5")
    private @Nullable String file;

    public @Nullable String getFile() {
        return file;
    }

    /** For write and read: the HDF5 file. */
    public void setFile(@Nullable String file) {
        this.file = file;
    }
}
