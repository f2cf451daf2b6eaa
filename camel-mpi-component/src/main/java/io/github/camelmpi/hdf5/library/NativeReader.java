package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import hdf.hdf5lib.exceptions.HDF5Exception;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.StoredDataset;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** An open file. It holds no other identifier between calls, so its datasets need no closing. */
final class NativeReader implements Hdf5File {

    private static final int ABSENT = -1;
    private static final int NAMES_SHOWN = 20;

    private final Path path;
    private final long file;
    private final int depth;
    private boolean closed;

    /** @param depth through how many links and virtual datasets the file was reached */
    private NativeReader(Path path, int depth, ToLongFunction<String> opener) {
        this.path = path;
        this.depth = depth;
        checkOpenable();
        synchronized (Hdf5Errors.LOCK) {
            try {
                if (!NativeLibrary.hasSignature(path)) {
                    throw invalid("is not an HDF5 file");
                }
                this.file = opener.applyAsLong(path.toString());
            } catch (HDF5Exception e) {
                throw invalid("cannot be opened: " + Hdf5Errors.explain(e));
            }
        }
    }

    /**
     * Asks the system for two descriptors: one for the file, and one that the library takes for a moment to read a
     * virtual dataset, and jhdf5 to report an error.
     */
    private void checkOpenable() {
        if (!Files.exists(path)) {
            throw invalid("there is no such file");
        }
        if (!Files.isRegularFile(path)) {
            throw invalid(
                    "is " + (Files.isDirectory(path) ? "a folder" : "a pipe or a device") + ", expected an HDF5 file");
        }
        try (FileChannel unused = FileChannel.open(path)) {
            FileChannel.open(path).close();
        } catch (AccessDeniedException e) {
            throw invalid("permission to read it is denied");
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            throw invalid("cannot be opened: " + reason
                    + (reason.contains("Too many open") ? "; raise ulimit -n, or read fewer rows at a time" : ""));
        }
    }

    /** Takes a shared lock, unless the file system has none. */
    static NativeReader open(Path path) {
        return new NativeReader(path, 0, name -> {
            try (Handles handles = new Handles()) {
                try {
                    return H5.H5Fopen(name, HDF5Constants.H5F_ACC_RDONLY, H5P_DEFAULT);
                } catch (HDF5Exception e) {
                    if (!Hdf5Errors.isForLackOfLocks(e)) {
                        throw e;
                    }
                    return H5.H5Fopen(name, HDF5Constants.H5F_ACC_RDONLY, handles.unlockedAccess());
                }
            }
        });
    }

    /**
     * Opens a file that this one names just as the library would, and checks it. An error says how it was reached.
     *
     * @param handles keeps it open
     */
    void follow(String reference, SourceSearch search, String name, Handles handles, Consumer<NativeReader> check) {
        if (depth == LinkWalk.MAX_LINKS) {
            throw invalid(reference + ", which leads in a circle, or through too many files");
        }
        try {
            long access = handles.properties(H5.H5Fget_access_plist(file));
            check.accept(handles.reader(
                    name.equals(".")
                            ? new NativeReader(path, depth + 1, same -> H5.H5Freopen(file))
                            : new NativeReader(
                                    search.find(name, path),
                                    depth + 1,
                                    found -> H5.H5Fopen(found, HDF5Constants.H5F_ACC_RDONLY, access))));
        } catch (InvalidInputException e) {
            throw invalid(reference + ", but " + e.getMessage());
        }
    }

    long id() {
        return file;
    }

    @Override
    public StoredDataset stored(String name, Companions companions) {
        return read(name, handles -> ExtendedFile.stored(this, name, companions, handles));
    }

    @Override
    public List<String> datasets() {
        return read(Hdf5Names.ROOT, handles -> {
            List<String> found = new ArrayList<>();
            ObjectTree.walk(file, (name, type) -> {
                if (type == HDF5Constants.H5O_TYPE_DATASET) {
                    found.add(name);
                }
            });
            return found;
        });
    }

    Path path() {
        return path;
    }

    @Override
    public Optional<ExternalLink> externalLinkOn(String name) {
        return read(name, handles -> LinkWalk.firstExternal(file, name));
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
        return read(
                name,
                handles -> H5.H5Lexists(file, name, H5P_DEFAULT) && leadsSomewhere(name, handles)
                        ? H5.H5Oget_info_by_name(file, name, HDF5Constants.H5O_INFO_BASIC, H5P_DEFAULT).type
                        : ABSENT);
    }

    /** A dangling soft link counts as absent. A broken link to another file is an error, since data is missing. */
    private boolean leadsSomewhere(String link, Handles handles) {
        try {
            if (H5.H5Oexists_by_name(file, link, H5P_DEFAULT)) {
                return true;
            }
        } catch (HDF5Exception e) {
            checkOtherFile(link, handles);
            throw e;
        }
        checkOtherFile(link, handles);
        return false;
    }

    private void checkOtherFile(String name, Handles handles) {
        externalLinkOn(name)
                .ifPresent(link -> follow(
                        name + " is a link to " + link.target() + " in " + link.file(),
                        SourceSearch.EXTERNAL_LINK,
                        link.file(),
                        handles,
                        other -> other.require(link.target())));
    }

    private void require(String name) {
        if (kindOf(name) == ABSENT) {
            throw missing("group or dataset", name);
        }
    }

    @Override
    public List<String> children(String group) {
        String name = Hdf5Names.absolute(group);
        if (!isGroup(name)) {
            throw missing("group", name);
        }
        return read(name, handles -> {
            return links(open(name, handles));
        });
    }

    @Override
    public Map<String, Object> attributes(String owner) {
        String name = Hdf5Names.absolute(owner);
        require(name);
        Attributes reader = new Attributes(problem -> invalid("in " + name + ", the attribute " + problem));
        return read(name, handles -> reader.of(open(name, handles)));
    }

    @Override
    public NativeDataset dataset(String dataset) {
        String name = Hdf5Names.absolute(dataset);
        if (!isDataset(name)) {
            throw missing("dataset", name);
        }
        return NativeDataset.whole(this, name);
    }

    long open(String name, Handles handles) {
        return handles.object(H5.H5Oopen(file, name, H5P_DEFAULT));
    }

    /** Runs library calls, and blames the file if they fail. */
    <T> T read(String name, Function<Handles, T> calls) {
        if (closed) {
            throw new IllegalStateException(path + " is closed");
        }
        synchronized (Hdf5Errors.LOCK) {
            try (Handles handles = new Handles()) {
                return calls.apply(handles);
            } catch (HDF5Exception e) {
                throw invalid("cannot read " + name + ": " + Hdf5Errors.explain(e));
            }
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

    /** The names in a group, sorted. */
    static List<String> links(long group) {
        List<String> names = new ArrayList<>();
        for (long i = 0, count = H5.H5Gget_info(group).nlinks; i < count; i++) {
            names.add(H5.H5Lget_name_by_idx(
                    group, ".", HDF5Constants.H5_INDEX_NAME, HDF5Constants.H5_ITER_INC, i, H5P_DEFAULT));
        }
        return names.stream().sorted().toList();
    }
}
