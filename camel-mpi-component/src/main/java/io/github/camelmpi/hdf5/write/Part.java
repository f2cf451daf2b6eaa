package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.util.List;

/**
 * One rank's part of a dataset.
 *
 * @param shared whether every rank must have a part, which a tensor does not ask
 */
record Part(DatasetSpec spec, boolean shared) {

    List<Object> encode() {
        return List.of(spec.encode(), shared);
    }

    static Part decode(Object encoded) {
        List<?> fields = (List<?>) encoded;
        return new Part(DatasetSpec.decode(fields.get(0)), (Boolean) fields.get(1));
    }
}
