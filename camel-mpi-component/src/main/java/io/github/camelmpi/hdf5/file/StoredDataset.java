package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.Hdf5Type;
import java.util.List;
import java.util.Optional;

/**
 * A dataset as a file stores it.
 *
 * @param exact the type of ours that is stored in just the same way, if there is one
 * @param swapped whether it differs from a number type of ours only in its byte order
 * @param extents the rows that it takes from companion files
 * @param elsewhere whether it takes values from files that are not its companions
 */
public record StoredDataset(
        String path,
        Hdf5Type type,
        Optional<Hdf5Type> exact,
        boolean swapped,
        List<Long> shape,
        List<Extent> extents,
        boolean elsewhere) {

    public long rows() {
        return shape.isEmpty() ? 1 : shape.get(0);
    }

    /** What is needed to write it again, if we can. */
    public Optional<DatasetSpec> spec() {
        return exact.map(same -> DatasetSpec.of(
                path, same, shape.stream().mapToLong(Long::longValue).toArray()));
    }
}
