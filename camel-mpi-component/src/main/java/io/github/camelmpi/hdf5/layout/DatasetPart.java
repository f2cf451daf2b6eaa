package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.DatasetSpec;

/**
 * One rank's part of a dataset.
 *
 * @param shared whether every rank must have a part, which a tensor does not ask
 * @param table the group of the records whose field it is; empty if it stands alone
 */
public record DatasetPart(DatasetSpec spec, boolean shared, String table) {}
