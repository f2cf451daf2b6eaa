package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.io.Preallocation;
import io.github.camelmpi.hdf5.request.WriteRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps the rows in the draft itself, which starts empty or as a copy of the file that is there. */
final class SingleFile implements RowStorage {

    private final WriteRequest request;
    private final Hdf5Library library;
    private boolean holdsRows;

    SingleFile(WriteRequest request, Hdf5Library library) {
        this.request = request;
        this.library = library;
        holdsRows = request.addsToFile();
    }

    @Override
    public void check(FilePlan plan) {
        if (request.addsToFile()) {
            try (Hdf5File target = library.open(request.target())) {
                ExistingFile existing = new ExistingFile(request.target(), target);
                plan.datasets()
                        .forEach(dataset -> existing.checkRoomFor(dataset.spec().path()));
            }
        }
    }

    @Override
    public Map<String, Long> reserve(List<DatasetSpec> waiting, boolean last) throws IOException {
        List<DatasetSpec> ready = waiting.stream()
                .filter(spec -> spec.isCounted() && (request.gzipLevel() == 0 || !ChunkGrid.suits(spec)))
                .toList();
        FileStores.checkSpace(request, request.addsToFile() && !last ? Files.size(request.target()) : 0, ready);
        if (!last) {
            start();
        }
        if (ready.isEmpty()) {
            return Map.of();
        }
        long[] starts = library.layOut(request.draft(), ready, List.of());
        if (!holdsRows) {
            Preallocation.attempt(request.draft());
        }
        holdsRows = true;
        return RowStorage.byPath(ready, starts);
    }

    private void start() throws IOException {
        if (request.addsToFile()) {
            Files.copy(request.target(), request.draft());
            request.draft().toFile().setWritable(true);
        } else {
            library.create(request.draft());
        }
    }

    @Override
    public Path rowsFile() {
        return request.draft();
    }
}
