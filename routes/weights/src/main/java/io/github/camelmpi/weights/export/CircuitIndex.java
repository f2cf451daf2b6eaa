package io.github.camelmpi.weights.export;

import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.weights.input.circuit.CellReader;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.text.RecordCursor.Position;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/**
 * One pass over a circuit on the host, before any weight is computed. It finds every mistake in the file, and keeps four
 * numbers for each cell and nothing for a compartment.
 */
public final class CircuitIndex {

    /** In µm. Further than this from every cell, an electrode is probably in other units or another frame. */
    static final double NEAR = 500;

    /** One rank's consecutive cells: where the first is in the file, and how many compartments they have in all. */
    public record CellRange(Position start, long[] ids, long rows) implements PlainRecord {}

    private final List<Point> localElectrodes;

    private final LongArrayList ids = new LongArrayList();
    private final LongArrayList offsets = new LongArrayList();
    private final LongArrayList lines = new LongArrayList();
    private final IntArrayList sizes = new IntArrayList();
    private final List<String> notices;
    private long rows;
    private boolean neuriteTypes;
    private double nearest = Double.POSITIVE_INFINITY;

    public CircuitIndex(CircuitFile circuit, List<Electrode> electrodes) {
        localElectrodes = localPositions(electrodes);
        notices = circuit.forEach(this::add);
    }

    /** A reciprocity electrode sits on the scalp, and its position plays no part. */
    static List<Point> localPositions(List<Electrode> electrodes) {
        return electrodes.stream()
                .filter(electrode -> !electrode.type().needsField())
                .map(Electrode::position)
                .toList();
    }

    private void add(CellReader cell) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the export was interrupted");
        }
        ids.addLong(cell.id());
        offsets.addLong(cell.position().offset());
        lines.addLong(cell.position().line());
        sizes.addInt(cell.compartments().size());
        rows += cell.compartments().size();
        neuriteTypes = cell.knowsNeuriteTypes();
        if (nearest > NEAR) {
            BoundingBox box = BoundingBox.around(cell.compartments());
            for (Point electrode : localElectrodes) {
                nearest = Math.min(nearest, box.distanceTo(electrode));
            }
        }
    }

    /** What the circuit's file holds that was not read. */
    public List<String> notices() {
        return notices;
    }

    public int cells() {
        return ids.size();
    }

    public long rows() {
        return rows;
    }

    public boolean knowsNeuriteTypes() {
        return neuriteTypes;
    }

    /** The least distance between an electrode and a cell, in µm, if none is near. */
    public OptionalDouble distanceIfFar() {
        return nearest > NEAR && Double.isFinite(nearest) ? OptionalDouble.of(nearest) : OptionalDouble.empty();
    }

    /** One range of cells for each rank, in input order. A cell goes to the rank whose share of rows holds its middle. */
    public List<CellRange> ranges(int ranks) {
        List<CellRange> ranges = new ArrayList<>(ranks);
        int next = 0;
        long assigned = 0;
        for (int rank = 1; rank <= ranks; rank++) {
            int first = next;
            long before = assigned;
            double end = rank == ranks ? rows : (double) rows * rank / ranks;
            while (next < cells() && assigned + sizes.getInt(next) / 2.0 <= end) {
                assigned += sizes.getInt(next++);
            }
            Position start =
                    first == next ? Position.START : new Position(offsets.getLong(first), lines.getLong(first));
            long[] own = IntStream.range(first, next).mapToLong(ids::getLong).toArray();
            ranges.add(new CellRange(start, own, assigned - before));
        }
        return ranges;
    }
}
