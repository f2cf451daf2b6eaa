package io.github.camelmpi.weights.input.sonata;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;

/** The attributes of one population in its node file. A node's id is its row. */
public final class NodeColumns implements AutoCloseable {

    private static final int MAX_NODES = 20_000_000;
    private static final int BLOCK = 1 << 16;

    private final CircuitConfig.Nodes nodes;
    private final Hdf5Reader file;
    private final String group;
    private final int size;

    public NodeColumns(CircuitConfig.Nodes nodes) {
        this.nodes = nodes;
        file = Hdf5Reader.open(nodes.file());
        group = "/nodes/" + nodes.name() + "/0/";
        try {
            long[] shape = file.dataset(group + "morphology").shape();
            if (shape.length != 1 || shape[0] > MAX_NODES) {
                throw error("morphology has the shape " + Arrays.toString(shape) + ", expected a list of at most "
                        + MAX_NODES);
            }
            size = (int) shape[0];
            requireOneGroup();
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private void requireOneGroup() {
        String population = "/nodes/" + nodes.name() + "/";
        if (file.isGroup(population + "1")) {
            throw error("it has several node groups, expected only the group 0");
        }
        for (String index : List.of("node_id", "node_group_index")) {
            if (file.isDataset(population + index)
                    && !Arrays.equals(
                            file.dataset(population + index).longs(),
                            LongStream.range(0, size).toArray())) {
                throw error(index + " does not count its " + size + " rows from 0");
            }
        }
    }

    public String name() {
        return nodes.name();
    }

    public int size() {
        return size;
    }

    public boolean has(String attribute) {
        return file.isDataset(group + attribute);
    }

    boolean isText(String attribute) {
        return has("@library/" + attribute) || column(attribute).type().kind() == Hdf5Type.Kind.TEXT;
    }

    private Hdf5Dataset column(String attribute) {
        Hdf5Dataset column = file.dataset(group + attribute);
        if (!Arrays.equals(column.shape(), new long[] {size})) {
            throw error(attribute + " has the shape " + Arrays.toString(column.shape())
                    + ", expected one value for each of its " + size + " nodes");
        }
        return column;
    }

    public double[] numbers(String attribute) {
        Hdf5Dataset column = column(attribute);
        return column.type().kind() == Hdf5Type.Kind.BOOLEAN
                ? Arrays.stream(column.longs()).asDoubleStream().toArray()
                : column.doubles();
    }

    /** Shows each node's text to the visitor, with its id. */
    public void forEachText(String attribute, ObjIntConsumer<String> visitor) {
        Hdf5Dataset column = column(attribute);
        boolean indexed = has("@library/" + attribute) && column.type().isNumber();
        String[] library =
                indexed ? file.dataset(group + "@library/" + attribute).strings() : new String[0];
        for (int first = 0; first < size; first += BLOCK) {
            Hdf5Dataset block = column.rows(first, Math.min(BLOCK, size - first));
            String[] texts = indexed
                    ? Arrays.stream(block.longs())
                            .mapToObj(index -> entry(attribute, library, index))
                            .toArray(String[]::new)
                    : block.strings();
            for (int i = 0; i < texts.length; i++) {
                visitor.accept(texts[i], first + i);
            }
        }
    }

    private String entry(String attribute, String[] library, long index) {
        if (index < 0 || index >= library.length) {
            throw error(attribute + " holds " + index + ", but its @library has " + library.length + " entries");
        }
        return library[(int) index];
    }

    public InvalidInputException error(String problem) {
        return new InvalidInputException(nodes.file() + ", population " + nodes.name() + ": " + problem);
    }

    @Override
    public void close() {
        file.close();
    }
}
