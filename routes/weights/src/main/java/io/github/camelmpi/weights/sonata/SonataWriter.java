package io.github.camelmpi.weights.sonata;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RaggedIndex;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.model.NeuriteType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one population of a weights file, from a task of {@code mpi:write}. Cells may be dealt to ranks in any way;
 * the file lists them in rank order.
 *
 * <pre>{@code
 * public Rows declare(Share<Void> share, Hdf5Layout layout, TaskContext context) {
 *     long[] ids = myCells(context);
 *     SonataWriter writer = SonataWriter.declare(population, ids, Hdf5Layout.UNKNOWN_ROWS, layout, context);
 *     return () -> {
 *         for (long id : ids) {
 *             writer.cell(id, weightsOf(id));
 *         }
 *         return writer.finish();
 *     };
 * }
 * }</pre>
 */
public final class SonataWriter {

    private static final double[] ONE = {1};

    private final Population population;
    private final int electrodes;
    private final long[] ids;
    private final RowSink factors;
    private final RaggedIndex index;
    private final @Nullable RowSink types;
    private final int[] typeCode = new int[1];
    private final double[] differences;
    private final double[] zeros;

    private int cells;
    private long rowsLeft;

    private SonataWriter(Population population, long[] ids, long rows, Hdf5Layout layout) {
        String name = population.name();
        this.population = population;
        this.electrodes = population.electrodes().size();
        this.ids = ids.clone();
        this.differences = new double[electrodes];
        this.zeros = new double[electrodes];
        factors = layout.dataset(SonataPaths.scalingFactors(name), Hdf5Type.FLOAT64, rows, population.columns());
        index = layout.index(SonataPaths.nodeIds(name), SonataPaths.offsets(name), factors);
        types = population.neuriteTypes() ? layout.dataset(SonataPaths.neuriteTypes(name), Hdf5Type.INT32, rows) : null;
    }

    /**
     * Declares the population. Every rank calls it, with the same population.
     *
     * @param ids this rank's cells, in the order in which it will write them; no rank may repeat one
     * @param rows how many compartments they have in all, or {@link Hdf5Layout#UNKNOWN_ROWS}
     */
    public static SonataWriter declare(
            Population population, long[] ids, long rows, Hdf5Layout layout, TaskContext context) {
        return declare(population, ids, rows, layout, context, false);
    }

    /** The same; with {@code float32Positions}, the electrodes' positions have the specification's type in place of float64. */
    public static SonataWriter declare(
            Population population,
            long[] ids,
            long rows,
            Hdf5Layout layout,
            TaskContext context,
            boolean float32Positions) {
        Communicator ranks = context.communicator();
        requireDistinct(ids, ranks);
        SonataWriter writer = new SonataWriter(population, ids, rows, layout);
        if (ranks.rank() == 0) {
            layout.existingFile().ifPresent(file -> SonataMetadata.requireRoom(file, population));
            SonataMetadata.write(population, layout, float32Positions);
        }
        return writer;
    }

    /** Writes the next cell whole: for each compartment, a weight for each electrode, in mV/nA. */
    public void cell(long id, double[][] rows) {
        beginCell(id, rows.length);
        for (double[] row : rows) {
            row(row);
        }
    }

    /** Starts the next cell, whose rows follow. */
    public void beginCell(long id, long rows) {
        requireCellComplete();
        if (cells == ids.length || ids[cells] != id) {
            throw new InvalidInputException("cell " + id + " is written where "
                    + (cells == ids.length ? "no more cells were" : "cell " + ids[cells] + " was") + " declared");
        }
        index.add(id, rows);
        cells++;
        rowsLeft = rows;
    }

    /** Writes the next row of the cell, in a population without neurite types. */
    public void row(double[] weights) {
        if (types != null) {
            throw new InvalidInputException("population " + population.name() + " needs a neurite type for each row");
        }
        put(weights);
    }

    /** Writes the next row of the cell. The type is kept if the population has neurite types. */
    public void row(double[] weights, NeuriteType type) {
        put(weights);
        if (types != null) {
            typeCode[0] = type.ordinal();
            types.put(typeCode);
        }
    }

    /** Checks that every declared cell was written, and returns how many there were. */
    public int finish() {
        requireCellComplete();
        if (cells < ids.length) {
            throw new InvalidInputException("cell " + ids[cells] + " was declared but not written");
        }
        return cells;
    }

    private void put(double[] weights) {
        if (rowsLeft-- == 0) {
            throw new InvalidInputException(
                    cells == 0 ? "a row comes before the first cell" : cell() + " has more rows than it began with");
        }
        if (weights.length != electrodes) {
            throw new InvalidInputException(
                    cell() + " has a row of " + weights.length + " weights, for " + electrodes + " electrodes");
        }
        int wrong = firstNotFinite(weights);
        if (wrong >= 0) {
            throw new InvalidInputException(cell() + " has the weight " + weights[wrong] + " for electrode "
                    + population.electrodes().get(wrong).name());
        }
        factors.put(weights);
        if (population.onesColumn()) {
            factors.put(ONE);
        }
    }

    /** Only a finite number less itself is 0. Unlike a loop with a branch, both steps run as SIMD. */
    @SuppressWarnings("IdentityBinaryExpression")
    private int firstNotFinite(double[] weights) {
        for (int e = 0; e < weights.length; e++) {
            differences[e] = weights[e] - weights[e];
        }
        return Arrays.mismatch(differences, zeros);
    }

    private void requireCellComplete() {
        if (rowsLeft > 0) {
            throw new InvalidInputException(cell() + " lacks " + rowsLeft + " of its rows");
        }
    }

    private String cell() {
        return "cell " + ids[cells - 1];
    }

    /** Collective. Each id goes to the rank that its remainder names, so copies meet without one rank holding all. */
    private static void requireDistinct(long[] ids, Communicator ranks) {
        int[] counts = new int[ranks.size()];
        for (long id : ids) {
            if (id < 0) {
                throw new InvalidInputException("a cell's id is " + id + ", expected 0 or more");
            }
            counts[Math.floorMod(id, counts.length)]++;
        }
        List<long[]> shares = new ArrayList<>();
        for (int count : counts) {
            shares.add(new long[count]);
        }
        for (long id : ids) {
            int rank = Math.floorMod(id, counts.length);
            shares.get(rank)[--counts[rank]] = id;
        }
        long[] met = ranks.allToAll(shares, long[].class).stream()
                .flatMapToLong(Arrays::stream)
                .toArray();
        Arrays.sort(met);
        for (int i = 1; i < met.length; i++) {
            if (met[i] == met[i - 1]) {
                throw new InvalidInputException("cell " + met[i] + " is declared twice, on one rank or on two");
            }
        }
    }
}
