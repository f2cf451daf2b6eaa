package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.model.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a weights file that any tool may have written, and assumes none of them. */
record WeightsFile(Hdf5Reader reader) {

    /** About 8 MiB of weights. */
    private static final int BLOCK_VALUES = 1 << 20;

    /**
     * An electrode as one population sees it. What the file lacks or misspells is null.
     *
     * @param columnMember the dataset that holds the column, if that is in a group, which libsonata does not read; else empty
     * @param location whether its position has that name
     */
    record StoredElectrode(
            String name,
            @Nullable Long column,
            String columnMember,
            @Nullable Point position,
            boolean location,
            String type) {

        boolean isCsd() {
            return type.startsWith("ObjectiveCSD");
        }
    }

    /** The groups at the top, and any other name that has a matrix. */
    List<String> populations() {
        Stream<String> groups = reader.children("/").stream()
                .filter(name -> reader.isGroup("/" + name) && !SonataPaths.ELECTRODES.equals("/" + name));
        Stream<String> matrices =
                electrodeGroups().stream().filter(name -> reader.isDataset(SonataPaths.scalingFactors(name)));
        return Stream.concat(groups, matrices).distinct().sorted().toList();
    }

    private List<String> electrodeGroups() {
        return reader.isGroup(SonataPaths.ELECTRODES) ? reader.children(SonataPaths.ELECTRODES) : List.of();
    }

    List<StoredElectrode> electrodes(String population) {
        List<StoredElectrode> electrodes = new ArrayList<>();
        for (String name : electrodeGroups()) {
            String path = SonataPaths.electrode(name, population);
            boolean group = reader.isGroup(path);
            if (group || reader.isDataset(path)) {
                String member = !group ? "" : reader.isDataset(path + "/index") ? "index" : "electrode_id";
                boolean location = find(SonataPaths.electrode(name, "position")).isEmpty()
                        && find(SonataPaths.electrode(name, "location")).isPresent();
                Long column = find(path + "/" + member)
                        .filter(dataset -> isInteger(dataset) && size(dataset) == 1)
                        .map(dataset -> dataset.longs()[0])
                        .orElse(null);
                electrodes.add(new StoredElectrode(
                        name,
                        column,
                        member,
                        position(name, location ? "location" : "position"),
                        location,
                        type(name)));
            }
        }
        return electrodes;
    }

    private @Nullable Point position(String electrode, String member) {
        return find(SonataPaths.electrode(electrode, member))
                .filter(dataset -> dataset.type().isNumber() && size(dataset) == 3)
                .map(Hdf5Dataset::doubles)
                .filter(at -> Arrays.stream(at).allMatch(Double::isFinite))
                .map(at -> new Point(at[0], at[1], at[2]))
                .orElse(null);
    }

    private String type(String electrode) {
        return find(SonataPaths.electrode(electrode, "type"))
                .filter(dataset -> dataset.type().kind() == Hdf5Type.Kind.TEXT && size(dataset) == 1)
                .map(dataset -> dataset.strings()[0])
                .orElse("of no stated type");
    }

    Optional<Hdf5Dataset> find(String path) {
        return reader.isDataset(path) ? Optional.of(reader.dataset(path)) : Optional.empty();
    }

    /** Reads some rows in bounded blocks. The visitor gets each as a flat array, and how many rows came before. */
    static void forEachBlock(Hdf5Dataset dataset, long first, long count, ObjLongConsumer<double[]> visitor) {
        long[] shape = dataset.shape();
        long step = Math.max(1, BLOCK_VALUES / (shape.length == 1 ? 1 : shape[1]));
        for (long done = 0; done < count; done += step) {
            long rows = Math.min(step, count - done);
            visitor.accept(dataset.rows(first + done, rows).doubles(), done);
        }
    }

    static boolean isInteger(Hdf5Dataset dataset) {
        return dataset.type().isNumber() && dataset.type().kind() != Hdf5Type.Kind.FLOAT;
    }

    private static long size(Hdf5Dataset dataset) {
        return Arrays.stream(dataset.shape()).reduce(1, (a, b) -> a * b);
    }
}
