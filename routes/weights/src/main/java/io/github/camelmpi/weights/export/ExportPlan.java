package io.github.camelmpi.weights.export;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.weights.export.CircuitIndex.CellRange;
import io.github.camelmpi.weights.format.ValueChecks;
import io.github.camelmpi.weights.input.circuit.CellTable;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over the circuit has found, wherever that is: on the host, or on a rank of a remote cluster.
 *
 * @param ranges each rank's cells; none if the ranks divide the morphologies, and then the rows are not known yet
 * @param notices what the circuit's file holds that was not read
 * @param distanceIfFar the least distance between an electrode and a cell, in µm, if none is near
 */
public record ExportPlan(
        List<CellRange> ranges,
        List<String> notices,
        int cells,
        long rows,
        boolean neuriteTypes,
        @Nullable Double distanceIfFar)
        implements PlainRecord {

    /** How far from its soma a cell is taken to reach, in µm, before its morphology is read. */
    private static final double DENDRITES = 1000;

    private static final double NEAR_A_SOMA = DENDRITES + CircuitIndex.NEAR;

    /** @param out the file to write, which like {@code segmentsOut} must be none of the inputs */
    public record Request(
            CircuitFile circuit,
            List<Electrode> electrodes,
            String out,
            @Nullable String segmentsOut,
            int ranks) implements PlainRecord {}

    /** Makes the plan on a rank. */
    public static final class OnRank implements Task<Request, ExportPlan> {

        public static final String NAME = "camel-mpi.planExport";

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public ExportPlan run(Request request, TaskContext context) {
            return of(request);
        }
    }

    /** Finds every mistake in the circuit, before any weight is computed. */
    public static ExportPlan of(Request request) {
        Path out = Path.of(request.out());
        for (Electrode electrode : request.electrodes()) {
            String field = electrode.field();
            if (field != null
                    && !Files.isRegularFile(input(Path.of(field), out))
                    && electrode.type().needsField()) {
                throw new InvalidInputException(
                        "the field file " + field + " of electrode " + electrode.name() + " does not exist");
            }
        }
        input(Path.of(request.circuit().path()), out);
        if (Files.exists(out)) {
            request.circuit().parts().forEach(file -> input(file, out));
        }
        if (request.circuit().followsSimulator()) {
            return ofTables(request);
        }
        CircuitIndex index = new CircuitIndex(request.circuit(), request.electrodes());
        OptionalDouble distance = index.distanceIfFar();
        return new ExportPlan(
                index.ranges(request.ranks()),
                index.notices(),
                index.cells(),
                index.rows(),
                index.knowsNeuriteTypes(),
                distance.isPresent() ? distance.getAsDouble() : null);
    }

    private static ExportPlan ofTables(Request request) {
        List<CellTable> tables = request.circuit().tables();
        List<Point> local = CircuitIndex.localPositions(request.electrodes());
        double nearest = Double.POSITIVE_INFINITY;
        for (CellTable table : tables) {
            ValueChecks.requirePopulationName(table.population());
            if (request.electrodes().stream()
                    .anyMatch(electrode -> electrode.name().equals(table.population()))) {
                throw new InvalidInputException("electrode " + table.population() + " has the name of a population");
            }
            if (request.segmentsOut() != null) {
                Path segments =
                        CircuitExport.segmentsFile(Path.of(request.segmentsOut()), table.population(), tables.size());
                Stream.concat(
                                Stream.of(Path.of(request.circuit().path())),
                                Files.exists(segments) ? request.circuit().parts() : Stream.empty())
                        .forEach(file -> input(file, segments));
            }
            for (int cell = 0; cell < table.ids().length && nearest > NEAR_A_SOMA; cell++) {
                Point soma = table.placement(cell).apply(Point.ORIGIN);
                for (Point electrode : local) {
                    nearest = Math.min(nearest, electrode.minus(soma).length());
                }
            }
        }
        return new ExportPlan(
                List.of(),
                tables.stream().flatMap(table -> table.notices().stream()).toList(),
                tables.stream().mapToInt(table -> table.ids().length).sum(),
                0,
                true,
                nearest > NEAR_A_SOMA && Double.isFinite(nearest) ? nearest - DENDRITES : null);
    }

    /** The file, unless the export would replace it. */
    public static Path input(Path file, Path out) {
        try {
            if (Files.isRegularFile(file)
                    && Files.isRegularFile(out)
                    && file.toRealPath().equals(out.toRealPath())) {
                throw new InvalidInputException(
                        "the weights would replace their input " + file + "; write them elsewhere");
            }
        } catch (IOException e) {
            throw new InvalidInputException("cannot compare " + file + " with " + out + ": " + e, e);
        }
        return file;
    }
}
