package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.file.WriteKeys;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.hdf5.request.RankReport.Joined;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.support.PlainRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The structure of the unfinished file, which the first rank alone keeps. It lays out twice: before the rows, the
 * datasets whose size is known; after them, the other datasets and all metadata.
 */
public final class DraftFile {

    /** One rank's parts and indexes, and the metadata that it has not sent before. */
    public record Declaration(List<DatasetPart> parts, List<Index> indexes, List<MetadataItem> metadata)
            implements PlainRecord {}

    /** The three datasets of a ragged index. */
    public record Index(String ids, String offsets, String data) {}

    /** The file into which a rank writes, and where each of its parts goes. */
    public record Places(Path file, List<PartOffset> parts) implements PlainRecord {}

    private final WriteRequest request;
    private final FilePlan plan;
    private final Hdf5Library library;
    private final RowStorage storage;
    private final Map<String, Long> offsets = new HashMap<>();

    public DraftFile(WriteRequest request, List<Integer> members) throws IOException {
        this.request = request;
        this.library = Hdf5Libraries.get();
        this.plan = new FilePlan(members);
        if (request.exists() && request.fileExist() == FileExist.Extend) {
            Companions.refuseOtherUserBlock(request.target());
        }
        // A write that is replayed finds what its lost attempt left.
        Files.deleteIfExists(request.draft());
        this.storage = request.extendsFile() ? new Extension(request, library) : new SingleFile(request, library);
    }

    /** Whether the file has taken a write with this one's key. */
    public boolean isRepeat() {
        if (request.key().isEmpty()) {
            return false;
        }
        boolean repeat = inTarget(file -> WriteKeys.isIn(file, request.key())).orElse(false);
        if (!repeat && request.exists() && request.fileExist() == FileExist.Fail) {
            throw TargetFile.exists(request.target());
        }
        return repeat;
    }

    /** What is replaced need not be an HDF5 file. */
    private <T> Optional<T> inTarget(Function<Hdf5File, T> read) {
        if (!request.exists() || !(request.addsToFile() || library.isHdf5(request.target()))) {
            return Optional.empty();
        }
        try (Hdf5File target = library.open(request.target())) {
            return Optional.of(read.apply(target));
        }
    }

    /** Takes what each rank has declared, lays out what it can, and returns each rank's places. */
    public List<Places> layOut(List<Declaration> byRank, boolean last) {
        List<List<DatasetPart>> parts = byRank.stream().map(Declaration::parts).toList();
        plan.setParts(parts);
        plan.setIndexes(byRank.get(0).indexes());
        for (int rank = 0; rank < byRank.size(); rank++) {
            for (MetadataItem item : byRank.get(rank).metadata()) {
                plan.addMetadata(rank, item);
            }
        }
        plan.checkPaths();
        if (!last) {
            storage.check(plan);
        }
        missingMetadata();
        List<DatasetSpec> all = plan.datasets().stream().map(Joined::spec).toList();
        try {
            offsets.putAll(storage.reserve(
                    all.stream()
                            .filter(spec -> !offsets.containsKey(spec.path()))
                            .toList(),
                    last));
        } catch (IOException e) {
            throw TargetFile.cannotWrite(request.target(), e);
        }
        return place(
                parts,
                all.stream()
                        .filter(DatasetSpec::isCounted)
                        .map(DatasetSpec::path)
                        .collect(Collectors.toSet()));
    }

    private List<MetadataItem> missingMetadata() {
        return !request.addsToFile() || plan.metadata().isEmpty()
                ? plan.metadata()
                : inTarget(file -> plan.metadata().stream()
                                .filter(new ExistingFile(request.target(), file)::lacks)
                                .toList())
                        .orElseThrow();
    }

    /** Adds all that is not rows, once the draft has its datasets. */
    public void finish() throws IOException {
        List<MetadataItem> metadata = missingMetadata();
        FileStores.checkSpace(request, metadata.size() * FileStores.BYTES_PER_OBJECT, List.of());
        if (!metadata.isEmpty()) {
            library.layOut(request.draft(), List.of(), metadata);
        }
        if (request.packs()) {
            library.copyRest(request.draft(), request.target(), Companions.of(request.target()));
        }
        if (!request.key().isEmpty() && !request.extendsFile()) {
            library.setKeys(
                    request.draft(),
                    ArrayUtils.addAll(inTarget(WriteKeys::of).orElse(new long[0]), WriteKeys.row(request.key())));
        }
    }

    /** Scans each dataset's rows in rank order, which gives every part its first row. */
    private List<Places> place(List<List<DatasetPart>> parts, Set<String> counted) {
        Map<String, Long> nextRow = new HashMap<>();
        List<Places> byRank = new ArrayList<>();
        for (List<DatasetPart> ofRank : parts) {
            List<PartOffset> places = new ArrayList<>();
            for (DatasetPart part : ofRank) {
                DatasetSpec spec = part.spec();
                long before = storage.rowsBefore(spec.path());
                long row = nextRow.merge(spec.path(), spec.rows(), Long::sum) - spec.rows();
                Long start = offsets.get(spec.path());
                places.add(new PartOffset(
                        start == null ? -1 : start + row * spec.rowBytes(),
                        counted.contains(spec.path()) ? before + row : -1,
                        before > 0));
            }
            byRank.add(new Places(storage.rowsFile(), places));
        }
        return byRank;
    }

    /** The datasets of this write, each with all the rows that it now has. */
    public List<Joined> datasets() {
        return plan.datasets().stream()
                .map(dataset -> new Joined(
                        dataset.spec()
                                .withRows(storage.rowsBefore(dataset.spec().path())
                                        + dataset.spec().rows()),
                        dataset.rowsPerRank()))
                .toList();
    }
}
