package io.github.camelmpi.hdf5.jhdf5;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.exceptions.HDF5Exception;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import java.nio.file.Path;
import java.util.List;

/** HDF5 through jhdf5's low-level layer. Its high-level writer would add a group of its own to every file. */
public final class Jhdf5Library implements Hdf5Library {

    /** Loads the native library. */
    public Jhdf5Library() {
        H5.H5open();
    }

    @Override
    public Hdf5File open(Path file) {
        prepareFor(file);
        return Jhdf5Reader.open(file);
    }

    @Override
    public void create(Path file) {
        prepareFor(file);
        try {
            FileEditor.create(file);
        } catch (HDF5Exception e) {
            throw new MpiException("cannot create " + file + ": " + Hdf5Errors.explain(e), e);
        }
    }

    @Override
    public long[] layOut(Path file, List<DatasetSpec> datasets, List<MetadataItem> metadata) {
        prepareFor(file);
        try (Handles handles = new Handles()) {
            FileEditor editor = new FileEditor(file, handles);
            long[] offsets = datasets.stream().mapToLong(editor::reserve).toArray();
            metadata.stream().filter(item -> !item.isAttribute()).forEach(editor::write);
            metadata.stream().filter(MetadataItem::isAttribute).forEach(editor::write);
            return offsets;
        } catch (HDF5Exception e) {
            throw new MpiException("cannot lay out " + file + ": " + Hdf5Errors.explain(e), e);
        }
    }

    private static void prepareFor(Path file) {
        if (!Hdf5Names.survivesJni(file.toString())) {
            throw new InvalidInputException(
                    "jhdf5 cannot open " + file + ": its path has a character beyond U+FFFF, such as an emoji");
        }
        // A thread-safe build keeps this setting per thread, and would print each error's stack.
        H5.H5error_off();
    }
}
