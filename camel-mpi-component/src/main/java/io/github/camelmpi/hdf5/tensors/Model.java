package io.github.camelmpi.hdf5.tensors;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What the files of a model hold.
 *
 * @param members the arrays in archives, which must be prepared before their tensors are read
 * @param metadata what safetensors files say about themselves
 * @param versions each file's size and time, which tell if it changes while it is read
 */
public record Model(
        List<StoredTensor> tensors,
        List<NpzMember> members,
        Map<String, String> metadata,
        Map<Path, List<Long>> versions) {

    static List<Long> version(Path file) {
        return List.of(file.toFile().length(), file.toFile().lastModified());
    }

    public void checkUnchanged() {
        versions.forEach((file, version) -> {
            if (!version.equals(version(file))) {
                throw new InvalidInputException(
                        file + " changed while it was read; wait until its writer has finished");
            }
        });
    }
}
