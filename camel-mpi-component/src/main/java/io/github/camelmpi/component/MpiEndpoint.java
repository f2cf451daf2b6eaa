package io.github.camelmpi.component;

import io.github.camelmpi.component.endpoint.OperationEndpoint;
import io.github.camelmpi.component.endpoint.Traffic;
import java.util.function.Supplier;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;

/** Run tasks on the ranks of an MPI cluster, and read and write HDF5 files collectively. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "mpi",
        title = "MPI",
        syntax = "mpi:operation:task",
        category = Category.CLUSTERING,
        headersClass = MpiHeaders.class)
final class MpiEndpoint extends OperationEndpoint {

    // Camel finds the metadata only if the annotated class is in the component's package.
    MpiEndpoint(String uri, MpiComponent component, Supplier<Traffic> traffic, String path) {
        super(uri, component, traffic, path);
    }
}
