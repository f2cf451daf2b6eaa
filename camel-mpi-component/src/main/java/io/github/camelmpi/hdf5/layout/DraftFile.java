package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.io.Preallocation;
import io.github.camelmpi.hdf5.request.RankReport.Joined;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.wire.payload.PlainRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The structure of the unfinished file, which the first rank alone keeps. It lays out twice: before the rows, the
 * datasets whose size is known; after them, the other datasets and all metadata.
 */
public final class DraftFile {

    /** One rank's parts, and the metadata that it has not sent before. */
    public record Declaration(List<DatasetPart> parts, List<MetadataItem> metadata) implements PlainRecord {}

    /** Generous room for the library's own records, since it does not recover from a full disk. */
    private static final long BYTES_PER_OBJECT = 4096;

    private final WriteRequest request;
    private final FilePlan plan;
    private final Hdf5Library library;
    private final Map<String, Long> offsets = new HashMap<>();

    public DraftFile(WriteRequest request, List<Integer> members) {
        this.request = request;
        this.library = Hdf5Libraries.get();
        this.plan = new FilePlan(members);
    }

    /**
     * Takes what each rank has declared, lays out what it can, and returns for each rank the {@link PartOffset}s of its
     * parts.
     */
    public List<PartOffset[]> layOut(List<Declaration> byRank, boolean last) {
        List<List<DatasetPart>> parts = byRank.stream().map(Declaration::parts).toList();
        plan.setParts(parts);
        for (int rank = 0; rank < byRank.size(); rank++) {
            for (MetadataItem item : byRank.get(rank).metadata()) {
                plan.addMetadata(rank, item);
            }
        }
        plan.checkPaths();
        List<Joined> datasets = plan.datasets();
        List<MetadataItem> missing = request.append() ? missingFromTarget(datasets) : plan.metadata();
        List<DatasetSpec> ready = datasets.stream()
                .map(Joined::spec)
                .filter(spec -> spec.isCounted() && !offsets.containsKey(spec.path()))
                .toList();
        try {
            long copied = request.append() && !last ? Files.size(request.target()) : 0;
            checkSpace(copied
                    + ready.stream().mapToLong(DatasetSpec::bytes).reduce(0, Math::addExact)
                    + (ready.size() + missing.size() + 1) * BYTES_PER_OBJECT);
            if (!last) {
                start();
            }
            add(ready, last ? missing : List.of());
        } catch (IOException e) {
            throw new MpiException("cannot write " + request.target() + ": " + e, e);
        }
        return place(parts);
    }

    private List<MetadataItem> missingFromTarget(List<Joined> datasets) {
        try (Hdf5File target = library.open(request.target())) {
            ExistingFile existing = new ExistingFile(request.target(), target);
            datasets.forEach(dataset -> existing.checkRoomFor(dataset.spec().path()));
            return plan.metadata().stream().filter(existing::lacks).toList();
        }
    }

    private void checkSpace(long needed) {
        long free = request.staging().toFile().getUsableSpace();
        boolean known = request.staging().toFile().getTotalSpace() > 0;
        if (known && needed > free) {
            throw new MpiException("not enough space for " + request.target() + ": it needs " + FileStores.size(needed)
                    + " more, and its disk has " + FileStores.size(free) + " free");
        }
    }

    private void start() throws IOException {
        Path draft = request.draft();
        // A write that is replayed finds what its lost attempt left.
        Files.deleteIfExists(draft);
        if (request.append()) {
            Files.copy(request.target(), draft);
            draft.toFile().setWritable(true);
        } else {
            library.create(draft);
        }
    }

    private void add(List<DatasetSpec> datasets, List<MetadataItem> metadata) throws IOException {
        if (datasets.isEmpty() && metadata.isEmpty()) {
            return;
        }
        boolean holdsRows = request.append() || !offsets.isEmpty();
        long[] starts = library.layOut(request.draft(), datasets, metadata);
        for (int i = 0; i < starts.length; i++) {
            offsets.put(datasets.get(i).path(), starts[i]);
        }
        if (!datasets.isEmpty() && !holdsRows) {
            Preallocation.attempt(request.draft());
        }
    }

    /** Scans each dataset's rows in rank order, which gives every part its first row. */
    private List<PartOffset[]> place(List<List<DatasetPart>> parts) {
        Map<String, Long> nextRow = new HashMap<>();
        List<PartOffset[]> byRank = new ArrayList<>();
        for (List<DatasetPart> ofRank : parts) {
            Stream<PartOffset> ofParts = ofRank.stream().map(DatasetPart::spec).map(spec -> {
                Long start = offsets.get(spec.path());
                if (start == null) {
                    return PartOffset.PENDING;
                }
                long firstRow = nextRow.merge(spec.path(), spec.rows(), Long::sum) - spec.rows();
                return new PartOffset(start + firstRow * spec.rowBytes(), firstRow);
            });
            byRank.add(ofParts.toArray(PartOffset[]::new));
        }
        return byRank;
    }

    public List<Joined> datasets() {
        return plan.datasets();
    }
}
