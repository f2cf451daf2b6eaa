package io.github.camelmpi.weights.field;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A Sim4Life export: the field in the tissue while a known current flows through one electrode. */
public record FieldFile(Path path, Hdf5Reader file, TileCache tiles) implements AutoCloseable {

    private static final String POTENTIAL = "EM Potential(x,y,z,f0)";
    private static final String ELECTRIC_FIELD = "EM E(x,y,z,f0)";
    private static final List<String> AXES = List.of("axis_x", "axis_y", "axis_z");
    private static final int MAX_NODES = 1_000_000;
    private static final int NOT_STAGGERED = -1;

    public static FieldFile open(Path path, TileCache tiles) {
        return new FieldFile(path, Hdf5Reader.open(path), tiles);
    }

    /** The applied current, in A. */
    public double current() {
        if (!file.isDataset("/CurrentApplied")) {
            throw error("it has no /CurrentApplied; add the current that the simulation applied, in A");
        }
        Hdf5Dataset current = file.dataset("/CurrentApplied");
        if (Arrays.stream(current.shape()).anyMatch(size -> size != 1)) {
            throw error("/CurrentApplied has the shape " + Arrays.toString(current.shape()) + ", expected one number");
        }
        double amperes = current.doubles()[0];
        if (!Double.isFinite(amperes) || Math.abs(amperes) < Double.MIN_NORMAL) {
            throw error("/CurrentApplied is " + amperes + ", expected a current in A other than 0");
        }
        return amperes;
    }

    /** The potential, in V. */
    public FieldGrid potential() {
        return grid(component(POTENTIAL, 0), NOT_STAGGERED);
    }

    /** The electric field along axis 0, 1 or 2, in V/m. */
    public FieldGrid electricField(int axis) {
        return grid(component(ELECTRIC_FIELD, axis), axis);
    }

    /** Of several groups that hold the field, BlueRecording reads the last. */
    private Hdf5Dataset component(String field, int index) {
        String within = "/AllFields/" + field + "/_Object/Snapshots/0/comp" + index;
        return members("/FieldGroups").stream()
                .map(group -> group + within)
                .filter(file::isDataset)
                .reduce((earlier, later) -> later)
                .map(file::dataset)
                .orElseThrow(() -> error("it has no /FieldGroups/*" + within));
    }

    private FieldGrid grid(Hdf5Dataset values, int staggered) {
        long[] shape = values.shape();
        if (shape.length != 4 || shape[3] == 0) {
            throw error(values.path() + " has the shape " + Arrays.toString(shape) + ", expected four dimensions");
        }
        for (String mesh : members("/Meshes")) {
            if (AXES.stream().allMatch(name -> file.isDataset(mesh + "/" + name))) {
                GridAxis[] axes =
                        AXES.stream().map(name -> axis(mesh + "/" + name)).toArray(GridAxis[]::new);
                if (staggered != NOT_STAGGERED) {
                    axes[staggered] = axes[staggered].staggered();
                }
                if (IntStream.range(0, 3).allMatch(axis -> axes[axis].nodes().length == shape[axis])) {
                    return new FieldGrid(path, values, axes, tiles);
                }
            }
        }
        throw error("no /Meshes/* has an axis_x, axis_y and axis_z that fit " + values.path() + ", of the shape "
                + Arrays.toString(shape));
    }

    private GridAxis axis(String name) {
        Hdf5Dataset dataset = file.dataset(name);
        long[] shape = dataset.shape();
        if (shape.length != 1 || shape[0] < 2 || shape[0] > MAX_NODES) {
            throw error(name + " has the shape " + Arrays.toString(shape) + ", expected 2 to " + MAX_NODES + " nodes");
        }
        double[] nodes = dataset.doubles();
        for (int i = 1; i < nodes.length; i++) {
            if (!(nodes[i] > nodes[i - 1]) || Double.isInfinite(nodes[i] - nodes[i - 1])) {
                throw error(name + " does not ascend at index " + i);
            }
        }
        return new GridAxis(nodes);
    }

    private List<String> members(String group) {
        if (!file.isGroup(group)) {
            throw error("it has no " + group + ", expected a Sim4Life export");
        }
        return file.children(group).stream().map(name -> group + "/" + name).toList();
    }

    private InvalidInputException error(String problem) {
        return new InvalidInputException("field file " + path + ": " + problem);
    }

    @Override
    public void close() {
        file.close();
    }
}
