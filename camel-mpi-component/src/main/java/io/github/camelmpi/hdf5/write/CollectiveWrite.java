package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.hdf5.compress.Compression;
import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.layout.DraftFile;
import io.github.camelmpi.hdf5.layout.DraftFile.Declaration;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.RankReport.Phase;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One rank's steps through one write. A rank that fails just throws: that releases the others from their next
 * collective, and the host publishes nothing.
 */
final class CollectiveWrite {

    /** The first step of a write, whoever provides it. */
    @FunctionalInterface
    interface Source {
        Rows declare(RankLayout layout) throws Exception;
    }

    private static final int ROOT = 0;

    private final WriteRequest request;
    private final Communicator ranks;
    private final BlockPool blocks;
    private final RankLayout layout;
    private final long[] nanos = new long[Phase.values().length];
    private long lap = System.nanoTime();
    private List<PartWriter> writers = List.of();
    private boolean warned;

    CollectiveWrite(WriteRequest request, Communicator ranks, BlockPool blocks) {
        this.request = request;
        this.ranks = ranks;
        this.blocks = blocks;
        this.layout = new RankLayout(request, ranks.rank(), blocks);
    }

    RankReport run(Source source) throws Exception {
        DraftFile draft = ranks.rank() == ROOT ? new DraftFile(request, ranks.members()) : null;
        if (!request.key().isEmpty() && ranks.broadcast(draft != null && draft.isRepeat(), ROOT, Boolean.class)) {
            return RankReport.NEEDLESS;
        }
        spent(Phase.LAYOUT);
        Rows rows = source.declare(layout);

        writers = layout.close();
        spent(Phase.DECLARE);
        Path rowsFile = layOut(draft, false);
        if (draft != null && request.gzipLevel() > 0) {
            Compression.checkFormat(request);
        }
        boolean sync = mustSync();
        Object summary = writeRows(rowsFile, sync, rows);
        writeSpilled(draft, sync);
        return new RankReport(nanos, draft == null ? List.of() : draft.datasets(), summary, false);
    }

    /** Rows that have a place go straight there, and the others to spill files. */
    private @Nullable Object writeRows(Path rowsFile, boolean sync, Rows rows) throws Exception {
        boolean direct = ranks.allReduce(writers.stream().anyMatch(PartWriter::isPlaced), Reduction.<Boolean>or());
        try (BlockWriter file = direct ? open(rowsFile) : null) {
            writers.forEach(writer ->
                    writer.open((offset, block) -> Objects.requireNonNull(file).write(offset, block)));
            spent(Phase.LAYOUT);
            Object summary = rows.write();
            layout.finish();
            spent(Phase.WRITE);
            if (file != null) {
                complete(file, sync);
            }
            return summary;
        }
    }

    private void writeSpilled(@Nullable DraftFile draft, boolean sync) throws IOException, InterruptedException {
        Path rowsFile = layOut(draft, true);
        spent(Phase.LAYOUT);
        List<PartWriter> spilled = writers.stream().filter(PartWriter::hasSpill).toList();
        spilled.forEach(PartWriter::shiftIndex);
        Compression compression = new Compression(request, ranks);
        if (request.gzipLevel() > 0) {
            compression.run(spilled.stream()
                    .filter(writer -> !writer.isPlaced())
                    .map(PartWriter::piece)
                    .toList());
            spent(Phase.WRITE);
        }
        if (draft != null) {
            draft.finish();
        }
        boolean more = ranks.allReduce(!spilled.isEmpty(), Reduction.<Boolean>or());
        spent(Phase.LAYOUT);
        if (more) {
            try (BlockWriter file = open(rowsFile)) {
                spilled.stream().filter(PartWriter::isPlaced).forEach(writer -> writer.copySpill(file, blocks));
                if (compression.hasChunks()) {
                    compression.copyChunks(file, blocks);
                }
                complete(file, sync);
            }
        }
        if (draft != null && sync && !(more && rowsFile.equals(request.draft()))) {
            // What the library wrote last.
            FileStores.sync(request.draft(), request);
            spent(Phase.SYNC);
        }
    }

    /** On a network, a write that the server refuses is reported only by a sync, or by a close that Open MPI ignores. */
    private boolean mustSync() {
        return request.sync() || ranks.allReduce(!FileStores.isLocal(request.staging()), Reduction.<Boolean>or());
    }

    private BlockWriter open(Path path) {
        BlockWriter file = new BlockWriter(request, path, ranks);
        if (request.collective() && !file.isCollective() && ranks.rank() == ROOT && !warned) {
            warned = true;
            LoggerFactory.getLogger(CollectiveWrite.class)
                    .warn(
                            "Writing {} independently, since Open MPI's collective writer could hide a full disk. {}",
                            request.target(),
                            RankEnvironment.SAFE_WRITER_ADVICE);
        }
        return file;
    }

    /** Tells the first rank what this one has declared, and hears where its rows go: returns the file. */
    private Path layOut(@Nullable DraftFile draft, boolean last) {
        List<Declaration> all = ranks.gather(layout.takeDeclaration(), ROOT, Declaration.class);
        DraftFile.Places places =
                ranks.scatter(draft == null ? null : draft.layOut(all, last), ROOT, DraftFile.Places.class);
        for (int i = 0; i < writers.size(); i++) {
            writers.get(i).place(places.parts().get(i));
        }
        return places.file();
    }

    private void complete(BlockWriter file, boolean sync) {
        file.finish();
        spent(Phase.WRITE);
        if (sync) {
            file.sync();
            spent(Phase.SYNC);
        }
        file.closeFile();
        spent(Phase.WRITE);
    }

    /** Charges the time since the last call to a phase. */
    private void spent(Phase phase) {
        long now = System.nanoTime();
        nanos[phase.ordinal()] += now - lap;
        lap = now;
    }
}
