package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.support.PlainRecord;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the ranks are told about a model file.
 *
 * @param attributes those for the group that takes the tensors
 */
public record TensorSource(Path file, Map<String, Object> attributes) implements PlainRecord {}
