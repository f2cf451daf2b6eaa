package io.github.camelmpi.it.hdf5;

import static io.github.camelmpi.api.Hdf5Layout.UNKNOWN_ROWS;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RaggedIndex;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.RowBlock;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import io.github.camelmpi.it.contract.Step;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The tasks of these tests, each under its class's name. */
final class Tasks {

    private Tasks() {}

    record Cell(long id, int rows) {}

    record Population(String name, boolean counted) {}

    /** Row r of a cell is its id, r, and half its id. */
    static final class Cells implements WriteTask<Cell> {
        @Override
        public Rows declare(Share<Cell> share, Hdf5Layout layout, TaskContext context) {
            Population population = share.common(Population.class);
            String group = "/" + population.name();
            long rows = 0;
            for (Cell cell : share) {
                rows += cell.rows();
            }
            RowSink data = layout.dataset(
                    group + "/deep/data", Hdf5Type.FLOAT64, population.counted() ? rows : UNKNOWN_ROWS, 3);
            RaggedIndex index = layout.index(group + "/ids", group + "/offsets", data);
            layout.attribute(group + "/deep/data", "unit", "µV");
            if (!population.name().equals("growing")) {
                layout.attribute(group, "rows", context.communicator().allReduce(rows, Reduction.<Long>sum()));
            }
            layout.value("/site/position", new double[] {1, 2, 3.5});
            layout.value("/site/layer", "L5");
            return () -> {
                for (Cell cell : share) {
                    index.add(cell.id(), cell.rows());
                    for (int row = 0; row < cell.rows(); row++) {
                        data.put((double) cell.id(), row, cell.id() / 2.0);
                    }
                }
                return Map.of("cells", share.size());
            };
        }
    }

    /** A row of every type from each rank, and metadata of every kind. */
    static final class EveryType implements WriteTask<Object> {
        @Override
        public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
            int rank = context.communicator().rank();
            List<RowSink> numbers = List.of(
                            Hdf5Type.FLOAT64,
                            Hdf5Type.FLOAT32,
                            Hdf5Type.INT64,
                            Hdf5Type.INT32,
                            Hdf5Type.INT16,
                            Hdf5Type.INT8,
                            Hdf5Type.UINT64,
                            Hdf5Type.UINT32,
                            Hdf5Type.UINT16,
                            Hdf5Type.UINT8)
                    .stream()
                    .map(type -> layout.dataset("n/" + type, type, 1, 2, 2))
                    .toList();
            RowSink flags = layout.dataset("flags", Hdf5Type.BOOLEAN, 1);
            RowSink names = layout.dataset("größe/names", Hdf5Type.text(6), 1);
            RowSink times = layout.dataset("times", Hdf5Type.TIME, 1);
            layout.dataset("none", Hdf5Type.INT32, 0, 4);
            layout.dataset("narrow", Hdf5Type.INT32, 1, 0);
            layout.value("meta/column", 7L);
            layout.value("meta/labels", new String[] {"a", "", "σ"});
            layout.value("meta/emoji", "🧠");
            layout.value("meta/empty", new int[0]);
            layout.attribute("/", "done", true);
            layout.attribute("meta", "scale", 0.5f);
            layout.attribute("meta", "axes", new String[] {"x", "y"});
            return () -> {
                numbers.forEach(sink -> sink.put(rank, 1, 2, 127));
                flags.put(rank % 2 == 1);
                names.put("é🧠".substring(0, rank == 0 ? 3 : 1));
                times.put(Instant.ofEpochSecond(rank, 5));
                layout.attribute("times", "last" + rank, rank);
                return null;
            };
        }
    }

    /** A model of many tensors: each layer whole on one rank, and an embedding sharded over all but the first. */
    static final class Model implements WriteTask<Object> {
        @Override
        public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
            int rank = context.rank();
            int layers = 12;
            RowSink[] mine = new RowSink[layers];
            for (int i = 0; i < layers; i++) {
                mine[i] = layout.tensor("layers/" + (i * context.size() + rank), Hdf5Type.FLOAT32, 200, 100);
            }
            RowSink other = rank == 0
                    ? layout.tensor("step", Hdf5Type.INT64)
                    : layout.tensor("embedding", Hdf5Type.FLOAT32, rank, 2);
            return () -> {
                for (int half = 0; half < 2; half++) {
                    for (int i = 0; i < layers; i++) {
                        float[] weights = new float[100 * 100];
                        Arrays.fill(weights, i * context.size() + rank + half / 2f);
                        mine[i].put(weights);
                    }
                }
                for (int i = 0; i < Math.max(1, 2 * rank); i++) {
                    other.put(rank + 40);
                }
                return null;
            };
        }
    }

    /**
     * @param rows how many rows the rank writes
     * @param gate a file to wait for halfway, after creating one named like it with the rank's number; or empty
     */
    record Slab(long rows, int width, double base, boolean counted, String gate) {
        static Slab of(long rows, int width, double base) {
            return new Slab(rows, width, base, true, "");
        }

        Slab pausingAt(Path file) {
            return new Slab(rows, width, base, counted, file.toString());
        }
    }

    /** Takes a slab per rank, and computes into the writer's buffer: its value number i is base + i. */
    static final class Matrix implements WriteTask<Slab> {
        @Override
        public Rows declare(Share<Slab> share, Hdf5Layout layout, TaskContext context) {
            Slab slab = share.iterator().next();
            RowSink sink = layout.dataset(
                    "matrix", Hdf5Type.FLOAT64, slab.counted() ? slab.rows() : UNKNOWN_ROWS, slab.width());
            return () -> {
                boolean paused = slab.gate().isEmpty();
                double next = slab.base();
                for (long done = 0; done < slab.rows(); ) {
                    if (!paused && done >= slab.rows() / 2) {
                        Files.createFile(Path.of(slab.gate() + context.rank()));
                        Step.await(Path.of(slab.gate()));
                        paused = true;
                    }
                    int rows = (int) Math.min(sink.blockRows(), (paused ? slab.rows() : slab.rows() / 2) - done);
                    DoubleBuffer block = sink.reserve(rows).asDoubleBuffer();
                    for (int i = 0; i < block.limit(); i++) {
                        block.put(i, next + i);
                    }
                    next += block.limit();
                    done += rows;
                    context.progress(done, slab.rows());
                }
                return null;
            };
        }
    }

    /** Rank 1 makes the mistake that the common input names. */
    static final class Faulty implements WriteTask<Object> {
        @Override
        public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
            String fault = context.rank() == 1 ? share.common(String.class) : "";
            RowSink sink = layout.dataset(
                    fault.equals("name") ? "b" : "a",
                    fault.equals("type") ? Hdf5Type.FLOAT32 : Hdf5Type.FLOAT64,
                    100,
                    fault.equals("width") ? 3 : 2);
            layout.attribute("/", "unit", fault.equals("attribute") ? "V" : "mV");
            RaggedIndex index = layout.index("ids", "offsets", sink);
            if (fault.equals("declare")) {
                throw new IllegalStateException("no layout today");
            }
            return () -> {
                index.add(1, fault.equals("index") ? 99 : 100);
                sink.put(new double[100]);
                switch (fault) {
                    case "throw" -> throw new IllegalStateException("no rows today");
                    case "fewer" -> sink.put(new double[98]);
                    case "more" -> sink.put(new double[102]);
                    case "swallow" -> swallow(sink);
                    default -> sink.put(new double[100]);
                }
                return null;
            };
        }

        private static void swallow(RowSink sink) {
            try {
                sink.put("text");
            } catch (MpiException ignored) {
                sink.put(new double[100]);
            }
        }
    }

    /** Rank 1 throws at its second row. The others take their time, and create the common input if they finish. */
    static final class Trickle implements WriteTask<Object> {
        @Override
        public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
            RowSink sink = layout.dataset("a", Hdf5Type.FLOAT64, 60, 8);
            return () -> {
                for (int row = 0; row < 60; row++) {
                    sink.put(new double[8]);
                    if (context.rank() == 1 && row == 1) {
                        throw new IllegalStateException("no more rows today");
                    }
                    // Slowness is what is tested: a row takes longer than a round of writes may last.
                    Thread.sleep(context.rank() == 1 ? 0 : 300);
                }
                Files.writeString(Path.of(share.common(String.class)), "");
                return null;
            };
        }
    }

    record Powers(int n, double[] powers, String name) {}

    static final class ToPowers implements Task<Integer, Powers> {
        @Override
        public Powers run(Integer n, TaskContext context) {
            return new Powers(n, new double[] {n * n, n * n * n}, "n" + n);
        }
    }

    static final class Sum implements Task<double[], Double> {
        @Override
        public Double run(double[] values, TaskContext context) {
            return Arrays.stream(values).sum();
        }
    }

    static final class ScaledBlock implements Task<RowBlock, List<Object>> {
        @Override
        public List<Object> run(RowBlock block, TaskContext context) {
            double scaled = Arrays.stream(block.data().doubles()).sum() * block.input(Double.class);
            return List.of(block.firstRow(), block.data().shape()[0], block.totalRows(), scaled);
        }
    }
}
