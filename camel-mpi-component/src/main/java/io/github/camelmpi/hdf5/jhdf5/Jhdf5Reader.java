package io.github.camelmpi.hdf5.jhdf5;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import ch.systemsx.cisd.hdf5.hdf5lib.HDFHelper;
import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import hdf.hdf5lib.exceptions.HDF5Exception;
import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An open file. It holds no other identifier between calls, so its datasets need no closing. */
final class Jhdf5Reader implements Hdf5Reader {

    private static final int ABSENT = -1;
    private static final int NAMES_SHOWN = 20;

    private final Path path;
    private final long file;
    private boolean closed;

    Jhdf5Reader(Path path) {
        this.path = path;
        if (!Files.isRegularFile(path)) {
            throw invalid(Files.isDirectory(path) ? "is a folder, expected an HDF5 file" : "there is no such file");
        }
        if (!Files.isReadable(path)) {
            throw invalid("permission to read it is denied");
        }
        try {
            if (!H5.H5Fis_hdf5(path.toString())) {
                throw invalid("is not an HDF5 file");
            }
            this.file = H5.H5Fopen(path.toString(), HDF5Constants.H5F_ACC_RDONLY, H5P_DEFAULT);
        } catch (HDF5Exception e) {
            throw invalid("cannot be opened; it may be cut short, damaged, or open for writing elsewhere: "
                    + Jhdf5Library.reason(e));
        }
    }

    @Override
    public boolean isGroup(String name) {
        return kindOf(Hdf5Names.absolute(name)) == HDF5Constants.H5O_TYPE_GROUP;
    }

    @Override
    public boolean isDataset(String name) {
        return kindOf(Hdf5Names.absolute(name)) == HDF5Constants.H5O_TYPE_DATASET;
    }

    private int kindOf(String name) {
        if (name.equals(Hdf5Names.ROOT)) {
            return HDF5Constants.H5O_TYPE_GROUP;
        }
        if (!isGroup(parent(name))) {
            return ABSENT;
        }
        return read(name, handles -> {
            boolean exists = H5.H5Lexists(file, name, H5P_DEFAULT) && H5.H5Oexists_by_name(file, name, H5P_DEFAULT);
            return exists ? H5.H5Oget_info_by_name(file, name, HDF5Constants.H5O_INFO_BASIC, H5P_DEFAULT).type : ABSENT;
        });
    }

    @Override
    public List<String> children(String group) {
        String name = Hdf5Names.absolute(group);
        if (!isGroup(name)) {
            throw missing("group", name);
        }
        return read(name, handles -> {
            String[] names = new String[Math.toIntExact(H5.H5Gget_info_by_name(file, name, H5P_DEFAULT).nlinks)];
            if (names.length > 0) {
                HDFHelper.H5Lget_link_names_all(file, name, names);
            }
            return Arrays.stream(names).sorted().toList();
        });
    }

    @Override
    public Map<String, Object> attributes(String owner) {
        String name = Hdf5Names.absolute(owner);
        if (kindOf(name) == ABSENT) {
            throw missing("group or dataset", name);
        }
        return read(name, handles -> Attributes.of(open(name, handles)));
    }

    @Override
    public Hdf5Dataset dataset(String dataset) {
        String name = Hdf5Names.absolute(dataset);
        if (!isDataset(name)) {
            throw missing("dataset", name);
        }
        return Jhdf5Dataset.whole(this, name);
    }

    long open(String name, Handles handles) {
        return handles.object(H5.H5Oopen(file, name, H5P_DEFAULT));
    }

    /** Runs library calls, and blames the file if they fail. */
    <T> T read(String name, Function<Handles, T> calls) {
        if (closed) {
            throw new IllegalStateException(path + " is closed");
        }
        try (Handles handles = new Handles()) {
            return calls.apply(handles);
        } catch (HDF5Exception e) {
            throw invalid("cannot read " + name + ": " + Jhdf5Library.reason(e));
        }
    }

    InvalidInputException invalid(String problem) {
        return new InvalidInputException(path + ": " + problem);
    }

    private InvalidInputException missing(String kind, String name) {
        String nearest = name;
        while (!isGroup(nearest)) {
            nearest = parent(nearest);
        }
        List<String> names = children(nearest);
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
        return invalid("there is no " + kind + " " + name + "; the group " + nearest + " holds "
                + (names.isEmpty() ? "nothing" : shown) + (names.size() > NAMES_SHOWN ? ", ..." : ""));
    }

    private static String parent(String name) {
        return name.substring(0, Math.max(1, name.lastIndexOf('/')));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            H5.H5Fclose(file);
        }
    }
}
