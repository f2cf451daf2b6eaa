package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.weights.input.morphology.MorphologyFile;
import io.github.camelmpi.weights.input.text.CsvTable;
import io.github.camelmpi.weights.model.Compartments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads {@code id,morphology,x,y,z} and an optional quaternion: each line places one morphology. */
final class PlacedCellsReader extends CellReader {

    /** About 64 MiB of the morphologies used last. */
    private static final int CACHED_COMPARTMENTS = 1_000_000;

    private final int idColumn;
    private final int morphologyColumn;
    private final int[] positionColumns;
    private final int[] quaternionColumns;

    private final Map<Path, Compartments> morphologies = new LinkedHashMap<>(16, 0.75f, true);
    private long cached;

    PlacedCellsReader(CsvTable table) {
        super(table);
        idColumn = table.column("id");
        morphologyColumn = table.column("morphology");
        positionColumns = Stream.of("x", "y", "z").mapToInt(table::column).toArray();
        quaternionColumns =
                Stream.of("qw", "qx", "qy", "qz").mapToInt(table::column).toArray();
        long absent = Arrays.stream(quaternionColumns)
                .filter(column -> column == CsvTable.ABSENT)
                .count();
        if (absent % 4 != 0) {
            throw table.headerError("a rotation needs all four of the columns qw, qx, qy, qz");
        }
    }

    @Override
    public boolean next() {
        if (!table.next()) {
            return false;
        }
        beginCell(table.whole(idColumn));
        RigidTransform.of(placement(), 0).place(morphology(), compartments());
        return true;
    }

    /** The current line's position and unit quaternion. */
    double[] placement() {
        boolean turned = !Arrays.stream(quaternionColumns).allMatch(table::isEmpty);
        double[] numbers = DoubleStream.concat(
                        Arrays.stream(positionColumns).mapToDouble(table::coordinate),
                        turned
                                ? Arrays.stream(quaternionColumns)
                                        .mapToDouble(column -> table.number(column, "a number"))
                                : DoubleStream.of(1, 0, 0, 0))
                .toArray();
        RigidTransform.normalise(numbers, 0, table::error);
        return numbers;
    }

    /** The current line's morphology. */
    MorphologyFile morphologyFile() {
        Path file = table.path(morphologyColumn);
        if (!Files.isRegularFile(file)) {
            throw table.error("the morphology " + file + " does not exist, expected an SWC, ASC or H5 file");
        }
        return new MorphologyFile(file, "");
    }

    private Compartments morphology() {
        Path file = table.path(morphologyColumn);
        Compartments morphology = morphologies.get(file);
        if (morphology == null) {
            morphology = morphologyFile().pointByPoint();
            cached += morphology.size();
            for (Iterator<Compartments> oldest = morphologies.values().iterator();
                    cached > CACHED_COMPARTMENTS && oldest.hasNext(); ) {
                cached -= oldest.next().size();
                oldest.remove();
            }
            morphologies.put(file, morphology);
        }
        return morphology;
    }

    @Override
    public boolean knowsNeuriteTypes() {
        return true;
    }
}
