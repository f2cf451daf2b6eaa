package io.github.camelmpi.hdf5.layout;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.publish.CompanionFolder;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A companion file whose datasets have room for more rows. Its structure never changes, and no row in it is written
 * twice, so earlier versions of the extended file stay whole.
 *
 * <p>A small file beside it says which rows are free. A write takes its rows from there before it writes them, and
 * they are never given back: its ranks may still be writing after it has failed. Renaming that file away is the lock.
 * Should it get lost, the segment counts as full.
 *
 * @param name as {@link Companions} names it
 * @param bytes its size, which tells that no tool has rewritten it
 */
public record Segment(String name, long bytes, List<Slot> slots) implements PlainRecord {

    /**
     * One of its datasets.
     *
     * @param offset where that starts in the file
     * @param free its first free row
     */
    public record Slot(String path, long offset, long free, long capacity) {}

    Optional<Slot> slot(String path) {
        return slots.stream().filter(slot -> slot.path().equals(path)).findFirst();
    }

    /**
     * Takes rows of a segment, if it has room for all, and returns it as it was just before.
     *
     * @param used the end of the rows that the extended file has there, which counts if a power cut has undone a claim
     */
    static Optional<Segment> claim(Path file, List<DatasetSpec> datasets, ToLongFunction<String> used, Path staging)
            throws IOException {
        Path held = staging.resolve("claim");
        try {
            Files.move(freeList(file), held, ATOMIC_MOVE);
        } catch (NoSuchFileException | AccessDeniedException taken) {
            return Optional.empty();
        }
        Segment listed = read(held);
        // Another link to it, as in a snapshot made with cp -al, has a list of its own.
        if (listed == null
                || listed.bytes != Files.size(file)
                || !Files.isWritable(file)
                || (int) Files.getAttribute(file, "unix:nlink") > 1) {
            return Optional.empty();
        }
        Segment before = listed.withFree(slot -> Math.max(slot.free(), used.applyAsLong(slot.path())));
        boolean fits = datasets.stream()
                .allMatch(spec -> before.slot(spec.path())
                        .filter(slot -> slot.capacity() - slot.free() >= spec.rows())
                        .isPresent());
        if (fits) {
            before.after(datasets).save(held);
        }
        Files.move(held, freeList(file), ATOMIC_MOVE);
        return fits ? Optional.of(before) : Optional.empty();
    }

    Segment after(List<DatasetSpec> written) {
        Map<String, Long> rows = written.stream().collect(Collectors.toMap(DatasetSpec::path, DatasetSpec::rows));
        return withFree(slot -> slot.free() + rows.getOrDefault(slot.path(), 0L));
    }

    private Segment withFree(ToLongFunction<Slot> free) {
        return new Segment(
                name,
                bytes,
                slots.stream()
                        .map(slot -> new Slot(slot.path(), slot.offset(), free.applyAsLong(slot), slot.capacity()))
                        .toList());
    }

    static Path freeList(Path file) {
        return file.resolveSibling(file.getFileName() + CompanionFolder.FREE_LIST);
    }

    void save(Path file) throws IOException {
        Files.deleteIfExists(file);
        Files.write(file, PlainRecords.encode(this, Segment.class));
    }

    private static @Nullable Segment read(Path file) throws IOException {
        try {
            return PlainRecords.decode(Slice.of(Files.readAllBytes(file)), Segment.class);
        } catch (MalformedDataException | PayloadException damaged) {
            return null;
        }
    }
}
