package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Extent;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.file.StoredDataset;
import io.github.camelmpi.hdf5.file.WriteKeys;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.publish.CompanionFolder;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Keeps the rows in a {@link Segment}. The draft is a small file of virtual datasets, which join the rows that the file
 * had to the new ones. Each new segment has about twice the room of the last, so there are few: a reader such as h5py
 * keeps them all open, and gives zeros for one that it cannot open.
 */
final class Extension implements RowStorage {

    /** The least room that a new segment has for later batches. */
    private static final long SPARE_BYTES = 1 << 20;

    /** A smaller batch gets its room only when it is whole, so that a task that fails leaves no gap. */
    private static final long DIRECT_BYTES = 64 << 20;

    private final WriteRequest request;
    private final Hdf5Library library;
    private final Path arrivals;
    private final Map<String, StoredDataset> stored = new HashMap<>();
    private Companions companions;
    private Path rowsFile;
    private boolean reserved;

    Extension(WriteRequest request, Hdf5Library library) throws IOException {
        this.request = request;
        this.library = library;
        arrivals = CompanionFolder.arrivals(request.staging());
        rowsFile = request.draft();
        companions = request.exists() ? Companions.of(request.target()) : Companions.NONE;
        companions.checkPresent(request.target());
        // The library refuses one that is cut short.
        companions
                .names()
                .forEach(name ->
                        library.open(request.target().resolveSibling(name)).close());
        TemporaryFolder.remove(arrivals);
        Files.createDirectory(arrivals);
    }

    @Override
    public void check(FilePlan plan) {
        if (request.exists() && stored.isEmpty()) {
            try (Hdf5File target = library.open(request.target())) {
                stored.putAll(new ExtensionCheck(new ExistingFile(request.target(), target), companions).run(plan));
                if (target.isDataset(WriteKeys.PATH)) {
                    stored.put(WriteKeys.PATH, target.stored(WriteKeys.PATH, companions));
                }
            }
        }
    }

    @Override
    public long rowsBefore(String path) {
        StoredDataset dataset = stored.get(path);
        return dataset == null ? 0 : dataset.rows();
    }

    @Override
    public Path rowsFile() {
        return rowsFile;
    }

    @Override
    public Map<String, Long> reserve(List<DatasetSpec> waiting, boolean last) throws IOException {
        if (reserved
                || !(last || (waiting.stream().allMatch(DatasetSpec::isCounted) && bytes(waiting) >= DIRECT_BYTES))) {
            return Map.of();
        }
        reserved = true;
        FileStores.checkSpace(request, 0, waiting);
        String base = Companions.newName(request.target(), Companions.BASE);
        Map<DatasetSpec, List<Extent>> datasets = new LinkedHashMap<>();
        if (!request.key().isEmpty()) {
            addKey(base, datasets);
        }
        Map<String, Long> starts = add(waiting, base, datasets);
        writeDraft(base, datasets);
        return starts;
    }

    /** Keys have segments of their own, so that they stay one run whichever datasets their writes are for. */
    private void addKey(String base, Map<DatasetSpec, List<Extent>> datasets) throws IOException {
        ByteBuffer row = ByteBuffer.allocate((int) WriteKeys.ONE.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        row.asLongBuffer().put(WriteKeys.row(request.key()));
        long start = Objects.requireNonNull(
                add(List.of(WriteKeys.ONE), base, datasets).get(WriteKeys.PATH));
        new SpillFile(rowsFile).write(start, row);
        if (request.sync() || !FileStores.isLocal(rowsFile)) {
            FileStores.sync(rowsFile, request);
        }
        rowsFile = request.draft();
    }

    /** Takes room for new rows in one segment, notes each dataset's extents, and returns where its new rows start. */
    private Map<String, Long> add(List<DatasetSpec> added, String base, Map<DatasetSpec, List<Extent>> datasets)
            throws IOException {
        List<DatasetSpec> filled =
                added.stream().filter(spec -> spec.bytes() > 0).toList();
        Segment segment = filled.isEmpty() ? new Segment("", 0, List.of()) : roomFor(filled);
        Map<String, Long> starts = new HashMap<>();
        for (DatasetSpec spec : added) {
            Segment.Slot slot = segment.slot(spec.path()).orElse(new Segment.Slot(spec.path(), 0, 0, 0));
            starts.put(spec.path(), slot.offset() + slot.free() * spec.rowBytes());
            datasets.put(
                    spec.withRows(rowsBefore(spec.path()) + spec.rows()),
                    Extent.joined(
                            extents(spec.path(), base),
                            new Extent(segment.name(), spec.path(), slot.free(), spec.rows())));
        }
        return starts;
    }

    private List<Extent> extents(String path, String base) {
        StoredDataset dataset = stored.get(path);
        if (dataset == null || dataset.rows() == 0) {
            return List.of();
        }
        return dataset.extents().isEmpty() ? List.of(new Extent(base, path, 0, dataset.rows())) : dataset.extents();
    }

    private void writeDraft(String base, Map<DatasetSpec, List<Extent>> datasets) throws IOException {
        Optional<Path> present = request.exists() ? Optional.of(request.target()) : Optional.empty();
        int blockBytes = companions.with(base).userBlock().length;
        if (library.writeExtended(request.draft(), present, companions, base, datasets)) {
            companions = companions.with(base);
            try {
                Files.createLink(arrival(base), request.target());
            } catch (FileSystemException | UnsupportedOperationException noLinks) {
                Files.copy(request.target(), arrival(base));
                FileStores.sync(arrival(base), request);
            }
        }
        new SpillFile(request.draft()).write(0, ByteBuffer.wrap(Arrays.copyOf(companions.userBlock(), blockBytes)));
    }

    private Segment roomFor(List<DatasetSpec> datasets) throws IOException {
        String own = Companions.folder(request.target()).getFileName() + "/" + Companions.SEGMENT;
        List<Extent> earlier = extents(datasets.get(0).path(), "");
        String name = earlier.isEmpty() ? "" : earlier.get(earlier.size() - 1).file();
        if (name.startsWith(own)) {
            Path file = request.target().resolveSibling(name);
            Optional<Segment> claimed = Segment.claim(
                    file,
                    datasets,
                    path -> extents(path, "").stream()
                            .filter(extent -> extent.file().equals(name))
                            .mapToLong(Extent::end)
                            .max()
                            .orElse(0),
                    request.staging());
            if (claimed.isPresent()) {
                rowsFile = file;
                return new Segment(name, claimed.get().bytes(), claimed.get().slots());
            }
        }
        return newSegment(datasets);
    }

    private Segment newSegment(List<DatasetSpec> datasets) throws IOException {
        String name = Companions.newName(request.target(), Companions.SEGMENT);
        // A dataset that joins a file may be one of many that never grow.
        boolean joins = request.exists() && datasets.stream().allMatch(spec -> rowsBefore(spec.path()) == 0);
        long batches = joins ? 0 : SPARE_BYTES / bytes(datasets);
        List<DatasetSpec> roomy = datasets.stream()
                .map(spec -> spec.scalar() ? spec : spec.withRows(spec.rows() + spareRows(spec, batches)))
                .toList();
        rowsFile = arrival(name);
        library.create(rowsFile);
        long[] offsets = library.layOut(rowsFile, roomy, List.of());
        Segment segment = new Segment(
                name,
                Files.size(rowsFile),
                IntStream.range(0, offsets.length)
                        .mapToObj(i -> new Segment.Slot(
                                roomy.get(i).path(), offsets[i], 0, roomy.get(i).rows()))
                        .toList());
        segment.after(datasets).save(Segment.freeList(rowsFile));
        companions = companions.with(name);
        return segment;
    }

    /** Spare rows take no disk until they are written. Still, a small batch after a huge one gets few. */
    private long spareRows(DatasetSpec spec, long batches) {
        long segments =
                extents(spec.path(), "").stream().map(Extent::file).distinct().count();
        double doubled = Math.scalb((double) Math.max(1, batches) * (double) spec.rows(), (int) segments);
        return Math.max(batches * spec.rows(), (long) Math.min((double) rowsBefore(spec.path()), doubled));
    }

    private Path arrival(String name) {
        return arrivals.resolve(name.substring(name.indexOf('/') + 1));
    }

    private static long bytes(List<DatasetSpec> datasets) {
        return datasets.stream().mapToLong(DatasetSpec::bytes).reduce(0, Math::addExact);
    }
}
