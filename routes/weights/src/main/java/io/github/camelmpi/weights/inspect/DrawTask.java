package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.inspect.Inspection.Summary;
import io.github.camelmpi.weights.inspect.SvgPicture.Stroke;
import io.github.camelmpi.weights.inspect.WeightsFile.StoredElectrode;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Compartments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins a valid weights file with the geometry that it was made from, which it does not hold, and returns SVG. */
public final class DrawTask implements Task<DrawTask.Request, String> {

    public static final String NAME = "drawWeights";

    /** Of a larger circuit, every n-th cell is drawn. */
    private static final int MAX_COMPARTMENTS = 200_000;

    /**
     * What to draw.
     *
     * @param electrode whose weights give the colours; null for each compartment's strongest
     */
    public record Request(
            String file,
            Summary population,
            CircuitFile circuit,
            @Nullable String electrode) {}

    private record Rows(long first, long count) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String run(Request request, TaskContext context) {
        Summary population = request.population();
        try (Hdf5Reader reader = Hdf5Reader.open(Path.of(request.file()))) {
            List<StoredElectrode> electrodes = new WeightsFile(reader).electrodes(population.name());
            int[] columns = columns(request, electrodes);
            Hdf5Dataset matrix = reader.dataset(SonataPaths.scalingFactors(population.name()));
            Map<Long, Rows> sample = sample(reader, population);
            int drawn = sample.size();
            List<Stroke> strokes = new ArrayList<>();
            request.circuit().forEachCell(sample::containsKey, cell -> {
                Rows rows = Objects.requireNonNull(sample.remove(cell.id()));
                requireSameRows(request, cell, rows);
                addStrokes(cell.compartments(), matrix, rows, columns, strokes);
            });
            if (!sample.isEmpty()) {
                throw new InvalidInputException(request.circuit().path() + " lacks cell "
                        + sample.keySet().iterator().next() + " of " + request.file());
            }
            if (strokes.isEmpty()) {
                throw new InvalidInputException("population " + population.name() + " has no cells to draw");
            }
            return new SvgPicture(request, strokes, electrodes).draw(drawn);
        }
    }

    /** CSD columns hold 0 or 1, which would outshine every potential, so they count only if there are no others. */
    private static int[] columns(Request request, List<StoredElectrode> electrodes) {
        List<StoredElectrode> chosen = electrodes.stream()
                .filter(electrode -> request.electrode() == null
                        ? !electrode.isCsd()
                        : electrode.name().equals(request.electrode()))
                .toList();
        if (!chosen.isEmpty()) {
            return chosen.stream()
                    .mapToInt(electrode ->
                            Objects.requireNonNull(electrode.column()).intValue())
                    .toArray();
        }
        if (request.electrode() != null) {
            throw new InvalidInputException("population " + request.population().name() + " has no electrode "
                    + request.electrode() + "; its first are "
                    + electrodes.stream().limit(10).map(StoredElectrode::name).toList());
        }
        return IntStream.range(0, request.population().electrodes()).toArray();
    }

    private static Map<Long, Rows> sample(Hdf5Reader reader, Summary population) {
        long[] ids = reader.dataset(SonataPaths.nodeIds(population.name())).longs();
        long[] offsets = reader.dataset(SonataPaths.offsets(population.name())).longs();
        int step = Math.toIntExact(1 + population.rows() / MAX_COMPARTMENTS);
        Map<Long, Rows> sample = new HashMap<>();
        for (int i = 0; i < ids.length; i += step) {
            sample.put(ids[i], new Rows(offsets[i], offsets[i + 1] - offsets[i]));
        }
        return sample;
    }

    private static void requireSameRows(Request request, Cell cell, Rows rows) {
        int size = cell.compartments().size();
        if (size != rows.count()) {
            throw new InvalidInputException(request.circuit().path() + ": cell " + cell.id() + " has " + size
                    + " compartments, but " + rows.count() + " rows in " + request.file());
        }
    }

    private static void addStrokes(
            Compartments cell, Hdf5Dataset matrix, Rows rows, int[] columns, List<Stroke> strokes) {
        int width = (int) matrix.shape()[1];
        WeightsFile.forEachBlock(matrix, rows.first(), rows.count(), (values, first) -> {
            for (int row = 0; row < values.length / width; row++) {
                double strongest = 0;
                for (int column : columns) {
                    strongest = Math.max(strongest, Math.abs(values[row * width + column]));
                }
                int i = (int) first + row;
                strokes.add(new Stroke(cell.start(i), cell.end(i), cell.type(i), strongest));
            }
        });
    }
}
