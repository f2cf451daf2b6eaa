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

    /** Generous room for the library's own records, since it does not recover from a full disk. */
    private static final long BYTES_PER_OBJECT = 4096;

    private final WriteRequest order;
    private final FilePlan plan;
    private final Hdf5Library library;
    private final Map<String, Long> offsets = new HashMap<>();

    public DraftFile(WriteRequest order, List<Integer> members) {
        this.order = order;
        this.library = Hdf5Libraries.get();
        this.plan = new FilePlan(members);
    }

    /**
     * Takes what each rank has declared, lays out what it can, and returns for each rank the {@link PartOffset}s of its
     * parts.
     */
    public List<long[]> layOut(List<List<DatasetPart>> parts, List<List<MetadataItem>> metadata, boolean last) {
        plan.setParts(parts);
        for (int rank = 0; rank < metadata.size(); rank++) {
            for (MetadataItem item : metadata.get(rank)) {
                plan.addMetadata(rank, item);
            }
        }
        plan.checkPaths();
        List<Joined> datasets = plan.datasets();
        List<MetadataItem> missing = order.append() ? missingFromTarget(datasets) : plan.metadata();
        List<DatasetSpec> ready = datasets.stream()
                .map(Joined::spec)
                .filter(spec -> spec.isCounted() && !offsets.containsKey(spec.path()))
                .toList();
        try {
            long copied = order.append() && !last ? Files.size(order.target()) : 0;
            checkSpace(copied
                    + ready.stream().mapToLong(DatasetSpec::bytes).reduce(0, Math::addExact)
                    + (ready.size() + missing.size() + 1) * BYTES_PER_OBJECT);
            if (!last) {
                start();
            }
            add(ready, last ? missing : List.of());
        } catch (IOException e) {
            throw new MpiException("cannot write " + order.target() + ": " + e, e);
        }
        return place(parts);
    }

    private List<MetadataItem> missingFromTarget(List<Joined> datasets) {
        try (Hdf5File target = library.open(order.target())) {
            ExistingFile existing = new ExistingFile(order.target(), target);
            datasets.forEach(dataset -> existing.checkRoomFor(dataset.spec().path()));
            return plan.metadata().stream().filter(existing::lacks).toList();
        }
    }

    private void checkSpace(long needed) {
        long free = order.staging().toFile().getUsableSpace();
        boolean known = order.staging().toFile().getTotalSpace() > 0;
        if (known && needed > free) {
            throw new MpiException("not enough space for " + order.target() + ": it needs " + FileStores.size(needed)
                    + " more, and its disk has " + FileStores.size(free) + " free");
        }
    }

    private void start() throws IOException {
        Path draft = order.draft();
        // A write that is replayed finds what its lost attempt left.
        Files.deleteIfExists(draft);
        if (order.append()) {
            Files.copy(order.target(), draft);
            draft.toFile().setWritable(true);
        } else {
            library.create(draft);
        }
    }

    private void add(List<DatasetSpec> datasets, List<MetadataItem> metadata) throws IOException {
        if (datasets.isEmpty() && metadata.isEmpty()) {
            return;
        }
        boolean holdsRows = order.append() || !offsets.isEmpty();
        long[] starts = library.layOut(order.draft(), datasets, metadata);
        for (int i = 0; i < starts.length; i++) {
            offsets.put(datasets.get(i).path(), starts[i]);
        }
        if (!datasets.isEmpty() && !holdsRows) {
            Preallocation.attempt(order.draft());
        }
    }

    /** Scans each dataset's rows in rank order, which gives every part its first row. */
    private List<long[]> place(List<List<DatasetPart>> parts) {
        Map<String, Long> nextRow = new HashMap<>();
        List<long[]> placements = new ArrayList<>();
        for (List<DatasetPart> ofRank : parts) {
            Stream<PartOffset> placed = ofRank.stream().map(DatasetPart::spec).map(spec -> {
                Long start = offsets.get(spec.path());
                if (start == null) {
                    return PartOffset.PENDING;
                }
                long firstRow = nextRow.merge(spec.path(), spec.rows(), Long::sum) - spec.rows();
                return new PartOffset(start + firstRow * spec.rowBytes(), firstRow);
            });
            placements.add(PartOffset.encode(placed.toList()));
        }
        return placements;
    }

    public List<Joined> datasets() {
        return plan.datasets();
    }
}
