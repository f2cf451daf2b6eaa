package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.flavour.RankEnvironment;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.io.FileStores;
import io.github.camelmpi.hdf5.layout.DatasetPart;
import io.github.camelmpi.hdf5.layout.DraftFile;
import io.github.camelmpi.hdf5.layout.PartOffset;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.RankReport.Phase;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import java.util.List;
import java.util.function.Function;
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

    private final WriteRequest order;
    private final Communicator ranks;
    private final BlockPool blocks;
    private final RankLayout declarations;
    private final long[] nanos = new long[Phase.values().length];
    private long lap = System.nanoTime();
    private List<PartWriter> outputs = List.of();

    CollectiveWrite(WriteRequest order, Communicator ranks, BlockPool blocks) {
        this.order = order;
        this.ranks = ranks;
        this.blocks = blocks;
        this.declarations = new RankLayout(order, ranks.rank(), blocks);
    }

    RankReport run(Source source) throws Exception {
        DraftFile draft = ranks.rank() == ROOT ? new DraftFile(order, ranks.members()) : null;
        spent(Phase.LAYOUT);
        Rows rows = source.declare(declarations);
        outputs = declarations.close();
        spent(Phase.DECLARE);

        layOut(draft, false);
        boolean sync = mustSync();
        Object summary;
        try (BlockWriter file = new BlockWriter(order, ranks)) {
            warnIfIndependent(file);
            outputs.forEach(output -> output.open(file));
            spent(Phase.LAYOUT);
            summary = rows.write();
            declarations.finish();
            complete(file, sync);
        }

        layOut(draft, true);
        spent(Phase.LAYOUT);
        List<PartWriter> spilled = outputs.stream().filter(PartWriter::hasSpill).toList();
        if (ranks.allReduce(!spilled.isEmpty(), Reduction.<Boolean>or())) {
            try (BlockWriter reopened = new BlockWriter(order, ranks)) {
                spilled.forEach(output -> output.copySpill(reopened, blocks));
                complete(reopened, sync);
            }
        } else if (draft != null && sync) {
            // What the library wrote last.
            FileStores.sync(order);
            spent(Phase.SYNC);
        }
        return new RankReport(nanos, draft == null ? List.of() : draft.datasets(), summary);
    }

    /** On a network, a write that the server refuses is reported only by a sync, or by a close that Open MPI ignores. */
    private boolean mustSync() {
        return order.sync() || ranks.allReduce(!FileStores.isLocal(order.draft()), Reduction.<Boolean>or());
    }

    private void warnIfIndependent(BlockWriter file) {
        if (order.collective() && !file.isCollective() && ranks.rank() == ROOT) {
            LoggerFactory.getLogger(CollectiveWrite.class)
                    .warn(
                            "Writing {} independently, since Open MPI's collective writer could hide a full disk. {}",
                            order.target(),
                            RankEnvironment.SAFE_WRITER_ADVICE);
        }
    }

    /** Tells the first rank what this one has declared, and hears where its rows go. */
    private void layOut(@Nullable DraftFile draft, boolean last) {
        List<List<DatasetPart>> parts =
                gather(outputs.stream().map(output -> output.part().encode()).toList(), DatasetPart::decode);
        List<List<MetadataItem>> metadata = gather(
                declarations.takeMetadata().stream().map(MetadataItem::encode).toList(), MetadataItem::decode);
        List<long[]> all = draft == null ? null : draft.layOut(parts, metadata, last);
        List<PartOffset> placements = PartOffset.decode(ranks.scatter(all, ROOT, long[].class));
        for (int i = 0; i < outputs.size(); i++) {
            outputs.get(i).place(placements.get(i));
        }
    }

    private <T> List<List<T>> gather(List<?> encoded, Function<Object, T> decode) {
        return ranks.gather(encoded, ROOT, Object.class).stream()
                .map(ofRank -> ((List<?>) ofRank).stream().<T>map(decode).toList())
                .toList();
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
