package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.util.List;

/**
 * One rank's part of a dataset.
 *
 * @param shared whether every rank must have a part, which a tensor does not ask
 */
public record DatasetPart(DatasetSpec spec, boolean shared) {

    public List<Object> encode() {
        return List.of(spec.encode(), shared);
    }

    public static DatasetPart decode(Object encoded) {
        List<?> fields = (List<?>) encoded;
        return new DatasetPart(DatasetSpec.decode(fields.get(0)), (Boolean) fields.get(1));
    }
}
