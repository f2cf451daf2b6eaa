package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.exceptions.HDF5Exception;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Extent;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** HDF5 through the bindings' low-level layer. jhdf5's high-level writer would add a group of its own to every file. */
public final class NativeLibrary implements Hdf5Library {

    /** Loads the native library. */
    public NativeLibrary() {
        Objects.requireNonNull(Bindings.LOADED);
        H5.H5open();
    }

    @Override
    public boolean isHdf5(Path file) {
        prepareFor(file);
        return hasSignature(file);
    }

    @SuppressWarnings("deprecation") // HDF5 1.10 lacks its successor.
    static boolean hasSignature(Path file) {
        return H5.H5Fis_hdf5(file.toString());
    }

    @Override
    public Hdf5File open(Path file) {
        prepareFor(file);
        return NativeReader.open(file);
    }

    @Override
    public void create(Path file) {
        create(file, 0);
    }

    private static void create(Path file, int userBlockBytes) {
        prepareFor(file);
        synchronized (Hdf5Errors.LOCK) {
            try {
                FileEditor.create(file, userBlockBytes);
            } catch (HDF5Exception e) {
                throw new MpiException("cannot create " + file + ": " + Hdf5Errors.explain(e), e);
            }
        }
    }

    @Override
    public long[] layOut(Path file, List<DatasetSpec> datasets, List<MetadataItem> metadata) {
        return edit(file, (editor, handles) -> {
            long[] offsets = datasets.stream().mapToLong(editor::reserve).toArray();
            metadata.stream().filter(item -> !item.isAttribute()).forEach(editor::write);
            metadata.stream().filter(MetadataItem::isAttribute).forEach(editor::write);
            return offsets;
        });
    }

    @Override
    public ChunkedLayout layOutChunked(Path file, List<ChunkGrid> datasets, int level, long roomBytes) {
        return edit(file, (editor, handles) -> {
            long[] headers = datasets.stream()
                    .mapToLong(grid -> editor.declare(grid, level))
                    .toArray();
            long base = editor.base(handles);
            return new ChunkedLayout(base, headers, editor.reserveRoom(roomBytes) - base);
        });
    }

    @Override
    public void setKeys(Path file, long[] rows) {
        edit(file, (editor, handles) -> {
            editor.setKeys(rows, handles);
            return file;
        });
    }

    @Override
    public boolean writeExtended(
            Path draft,
            Optional<Path> present,
            Companions companions,
            String base,
            Map<DatasetSpec, List<Extent>> datasets) {
        create(draft, companions.with(base).userBlock().length);
        return edit(
                draft,
                (editor, handles) -> new ExtendedFile(editor, companions, base)
                        .write(
                                present.map(NativeReader::open)
                                        .map(handles::reader)
                                        .orElse(null),
                                datasets));
    }

    @Override
    public void copyRest(Path draft, Path from, Companions companions) {
        edit(draft, (editor, handles) -> {
            NativeReader source = handles.reader(NativeReader.open(from));
            new TreeCopy(source, editor, path -> {
                        if (H5.H5Lexists(editor.id(), path, H5P_DEFAULT)) {
                            return;
                        }
                        List<Extent> extents = source.stored(path, companions).extents();
                        if (extents.isEmpty()) {
                            TreeCopy.copyObject(source, path, editor, path);
                        } else {
                            // What the ranks have not written again was never extended, so it is whole in one
                            // companion.
                            try (NativeReader whole = NativeReader.open(
                                    from.resolveSibling(extents.get(0).file()))) {
                                TreeCopy.copyObject(whole, extents.get(0).dataset(), editor, path);
                            }
                        }
                    })
                    .run();
            return draft;
        });
    }

    private static <T> T edit(Path file, BiFunction<FileEditor, Handles, T> calls) {
        prepareFor(file);
        synchronized (Hdf5Errors.LOCK) {
            try (Handles handles = new Handles()) {
                return calls.apply(new FileEditor(file, handles), handles);
            } catch (HDF5Exception e) {
                throw new MpiException("cannot lay out " + file + ": " + Hdf5Errors.explain(e), e);
            }
        }
    }

    private static void prepareFor(Path file) {
        if (!Hdf5Names.survivesJni(file.toString())) {
            throw new InvalidInputException("HDF5's Java bindings cannot open " + file
                    + ": its path has a character beyond U+FFFF, such as an emoji");
        }
        // A thread-safe build keeps this setting per thread, and would print each error's stack.
        H5.H5error_off();
    }
}
