package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.layout.DraftFile;
import io.github.camelmpi.hdf5.layout.DraftFile.Declaration;
import io.github.camelmpi.hdf5.layout.PartOffset;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.RankReport.Phase;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import java.util.List;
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

    CollectiveWrite(WriteRequest request, Communicator ranks, BlockPool blocks) {
        this.request = request;
        this.ranks = ranks;
        this.blocks = blocks;
        this.layout = new RankLayout(request, ranks.rank(), blocks);
    }

    RankReport run(Source source) throws Exception {
        DraftFile draft = ranks.rank() == ROOT ? new DraftFile(request, ranks.members()) : null;
        spent(Phase.LAYOUT);
        Rows rows = source.declare(layout);
        writers = layout.close();
        spent(Phase.DECLARE);

        layOut(draft, false);
        boolean sync = mustSync();
        Object summary;
        try (BlockWriter file = new BlockWriter(request, ranks)) {
            warnIfIndependent(file);
            writers.forEach(writer -> writer.open(file));
            spent(Phase.LAYOUT);
            summary = rows.write();
            layout.finish();
            complete(file, sync);
        }

        layOut(draft, true);
        spent(Phase.LAYOUT);
        List<PartWriter> spilled = writers.stream().filter(PartWriter::hasSpill).toList();
        if (ranks.allReduce(!spilled.isEmpty(), Reduction.<Boolean>or())) {
            try (BlockWriter reopened = new BlockWriter(request, ranks)) {
                spilled.forEach(writer -> writer.copySpill(reopened, blocks));
                complete(reopened, sync);
            }
        } else if (draft != null && sync) {
            // What the library wrote last.
            FileStores.sync(request);
            spent(Phase.SYNC);
        }
        return new RankReport(nanos, draft == null ? List.of() : draft.datasets(), summary);
    }

    /** On a network, a write that the server refuses is reported only by a sync, or by a close that Open MPI ignores. */
    private boolean mustSync() {
        return request.sync() || ranks.allReduce(!FileStores.isLocal(request.draft()), Reduction.<Boolean>or());
    }

    private void warnIfIndependent(BlockWriter file) {
        if (request.collective() && !file.isCollective() && ranks.rank() == ROOT) {
            LoggerFactory.getLogger(CollectiveWrite.class)
                    .warn(
                            "Writing {} independently, since Open MPI's collective writer could hide a full disk. {}",
                            request.target(),
                            RankEnvironment.SAFE_WRITER_ADVICE);
        }
    }

    /** Tells the first rank what this one has declared, and hears where its rows go. */
    private void layOut(@Nullable DraftFile draft, boolean last) {
        Declaration own = new Declaration(writers.stream().map(PartWriter::part).toList(), layout.takeMetadata());
        List<Declaration> all = ranks.gather(own, ROOT, Declaration.class);
        PartOffset[] offsets = ranks.scatter(draft == null ? null : draft.layOut(all, last), ROOT, PartOffset[].class);
        for (int i = 0; i < writers.size(); i++) {
            writers.get(i).place(offsets[i]);
        }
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
