package io.github.camelmpi.hdf5.compress;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import io.github.camelmpi.hdf5.file.Hdf5Library;
import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.support.PlainRecord;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One rank's part in compressing the rows that wait in spill files. Each rank takes an equal run of all their bytes,
 * whichever rank they came from, so the chunks are the same for any number of ranks.
 */
public final class Compression {

    /** The rows of one dataset that one rank has left in a spill file. */
    public record Piece(DatasetSpec spec, Path file) implements PlainRecord {}

    private record Pieces(List<Piece> all) implements PlainRecord {}

    private static final int ROOT = 0;

    private final WriteRequest request;
    private final Communicator ranks;
    private final SpillFile output;
    private final Map<ChunkGrid, List<Piece>> datasets = new LinkedHashMap<>();
    private long bytes;
    private long offset;

    public Compression(WriteRequest request, Communicator ranks) {
        this.request = request;
        this.ranks = ranks;
        output = new SpillFile(request.staging().resolve("chunks-" + ranks.rank()));
    }

    /** Refuses a draft that cannot take compressed datasets, before any work is done. */
    public static int checkFormat(WriteRequest request) {
        return ChunkIndex.nodeEntries(new SpillFile(request.draft()))
                .orElseThrow(
                        () -> new InvalidInputException(
                                "cannot add compressed datasets to " + request.target()
                                        + ": it is not in HDF5's default format, as after libver=\"latest\"; add them without compression"));
    }

    /** Compresses this rank's chunks, and adds the datasets to the draft. Every rank must call it. */
    public void run(List<Piece> own) throws InterruptedException {
        Map<String, List<Piece>> byPath = new LinkedHashMap<>();
        for (Pieces ofRank : ranks.allGather(new Pieces(own), Pieces.class)) {
            ofRank.all()
                    .forEach(piece -> byPath.computeIfAbsent(piece.spec().path(), path -> new ArrayList<>())
                            .add(piece));
        }
        for (List<Piece> pieces : byPath.values()) {
            long rows = pieces.stream().mapToLong(piece -> piece.spec().rows()).sum();
            datasets.put(ChunkGrid.of(pieces.get(0).spec().withRows(rows)), pieces);
        }
        if (!datasets.isEmpty()) {
            List<int[]> sizes = ranks.gather(compressShare(), ROOT, int[].class);
            // Every rank has finished reading.
            ranks.barrier();
            own.forEach(piece -> new SpillFile(piece.file()).delete());
            offset = ranks.scatter(ranks.rank() == ROOT ? layOut(sizes) : null, ROOT, Long.class);
        }
    }

    private int[] compressShare() throws InterruptedException {
        Partition share = Partition.of(
                datasets.keySet().stream()
                        .mapToLong(grid -> grid.spec().bytes())
                        .sum(),
                ranks.rank(),
                ranks.size());
        IntStream.Builder sizes = IntStream.builder();
        long before = -share.first();
        try (ChunkCompressor compressor = new ChunkCompressor(request.gzipLevel(), output)) {
            for (Map.Entry<ChunkGrid, List<Piece>> dataset : datasets.entrySet()) {
                ChunkGrid grid = dataset.getKey();
                for (long chunk = 0; chunk < grid.count() && before + grid.start(chunk) < share.count(); chunk++) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                    if (before + grid.start(chunk) >= 0) {
                        sizes.add(compressor.add(
                                grid, chunk, (position, into) -> read(dataset.getValue(), position, into)));
                    }
                }
                before += grid.spec().bytes();
            }
            bytes = compressor.written();
        }
        return sizes.build().toArray();
    }

    private static void read(List<Piece> pieces, long position, ByteBuffer into) {
        long at = position;
        for (Piece piece : pieces) {
            int length =
                    (int) Math.max(0, Math.min(into.remaining(), piece.spec().bytes() - at));
            new SpillFile(piece.file()).read(at, into.slice(into.position(), length));
            into.position(into.position() + length);
            at += length - piece.spec().bytes();
        }
    }

    /** The room holds all chunks in order, and then the indexes. Returns where each rank's chunks start. */
    private List<Long> layOut(List<int[]> byRank) {
        int[] sizes = byRank.stream().flatMapToInt(Arrays::stream).toArray();
        int nodeEntries = checkFormat(request);
        List<ChunkIndex> indexes = new ArrayList<>();
        int first = 0;
        for (ChunkGrid grid : datasets.keySet()) {
            indexes.add(
                    new ChunkIndex(grid, Arrays.copyOfRange(sizes, first, first + (int) grid.count()), nodeEntries));
            first += (int) grid.count();
        }
        long room = sum(sizes) + indexes.stream().mapToLong(ChunkIndex::bytes).sum();
        FileStores.checkSpace(request, room + indexes.size() * FileStores.BYTES_PER_OBJECT, List.of());
        Hdf5Library.ChunkedLayout layout = Hdf5Libraries.get()
                .layOutChunked(request.draft(), List.copyOf(datasets.keySet()), request.gzipLevel(), room);
        long chunks = layout.room();
        long tree = chunks + sum(sizes);
        for (int i = 0; i < indexes.size(); i++) {
            indexes.get(i).write(new SpillFile(request.draft()), layout.base(), layout.headers()[i], chunks, tree);
            chunks += sum(indexes.get(i).sizes());
            tree += indexes.get(i).bytes();
        }
        List<Long> starts = new ArrayList<>();
        long start = layout.base() + layout.room();
        for (int[] ofRank : byRank) {
            starts.add(start);
            start += sum(ofRank);
        }
        return starts;
    }

    private static long sum(int[] sizes) {
        return Arrays.stream(sizes).asLongStream().sum();
    }

    public boolean hasChunks() {
        return bytes > 0;
    }

    /** Moves this rank's chunks to their place. */
    public void copyChunks(BlockWriter file, BlockPool blocks) {
        BlockSink copy = new BlockSink(new DatasetSpec("chunks", Hdf5Type.UINT8, bytes, List.of(), false), blocks);
        copy.drainTo((position, block) -> file.write(offset + position, block));
        copy.putAll(output, 0);
        output.delete();
    }
}
