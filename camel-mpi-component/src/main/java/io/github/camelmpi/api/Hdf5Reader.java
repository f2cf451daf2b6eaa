package io.github.camelmpi.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * An HDF5 file, open for reading by one thread. It loads native code, so use it in tasks and not on the host. A file
 * that is missing or damaged, or lacks what is asked for, gives an {@link InvalidInputException} that names the file.
 * So does data that it takes from another such file, through a link, a virtual dataset or external storage.
 */
public interface Hdf5Reader extends AutoCloseable {

    /** Opens a file. Any rank may do so, on its own. */
    @SuppressWarnings("unchecked") // the opener is our own class
    static Hdf5Reader open(Path file) {
        // By name, since this package depends on no other.
        String opener = "io.github.camelmpi.hdf5.ReaderOpener";
        try {
            Function<Path, Hdf5Reader> open = Class.forName(opener)
                    .asSubclass(Function.class)
                    .getConstructor()
                    .newInstance();
            return open.apply(file);
        } catch (ReflectiveOperationException e) {
            throw new MpiException("cannot load " + opener, e);
        }
    }

    boolean isGroup(String path);

    boolean isDataset(String path);

    /** The names of a group's members, sorted. */
    List<String> children(String group);

    /**
     * The attributes of a group or a dataset, sorted by name. A scalar is a {@code String}, {@code Boolean}, {@code
     * Long} or {@code Double}, and anything larger is a flat array of these. One that holds a uint64 from 2^63 up has
     * {@code BigInteger} in place of {@code Long}. Attributes of other types are left out.
     */
    Map<String, Object> attributes(String path);

    /** A dataset. Nothing is read until its values are asked for. */
    Hdf5Dataset dataset(String path);

    @Override
    void close();
}
