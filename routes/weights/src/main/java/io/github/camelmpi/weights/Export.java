package io.github.camelmpi.weights;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.weights.export.ExportPlan;
import io.github.camelmpi.weights.export.ExportTask;
import io.github.camelmpi.weights.format.ValueChecks;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.weights.sonata.Population;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One export as the host prepares it, for a route or a command: it checks the inputs, and divides the cells among the ranks.
 */
@Internal
public final class Export {

    /** What does not differ between the exports of an endpoint. */
    @Internal
    public record Options(
            String population,
            double sigma,
            double minDistance,
            boolean onesColumn,
            boolean float32Positions,
            @Nullable String communicator) {

        public Options {
            ValueChecks.requirePopulationName(population);
            ValueChecks.requirePositive("sigma", sigma, "S/m");
            ValueChecks.requirePositive("minDistance", minDistance, "µm");
        }
    }

    private final World world;
    private final Options options;
    private final Path out;
    private final @Nullable Path segments;
    private final @Nullable Path copy;

    /**
     * @param out and {@code segments} are paths as the ranks know them
     * @param copy where the host wants the file too
     */
    public Export(World world, Options options, Path out, @Nullable Path segments, @Nullable Path copy) {
        if (segments != null && segments.normalize().equals(out.normalize())) {
            throw new InvalidInputException("the weights and the segments would both be written to " + out);
        }
        this.world = world;
        this.options = options;
        this.out = out;
        this.segments = segments;
        this.copy = copy;
    }

    public Path out() {
        return out;
    }

    public @Nullable Path copy() {
        return copy;
    }

    /** Refuses to save the compartments of cells that are not divided as a simulator does. */
    public static void requireDivided(CircuitFile cells) {
        if (!cells.followsSimulator()) {
            throw new InvalidInputException(
                    "segmentsOut saves a simulator's compartments, so it needs circuit, or cells with axon or compartments");
        }
    }

    /** How many weights of a finished export were computed at the minimum distance. */
    public static long clamped(WriteResult result) {
        long clamped = 0;
        for (Object summary : result.summaries()) {
            clamped += summary instanceof Long count ? count : 0;
        }
        return clamped;
    }

    /** Reads a file of the host's, unless this export would replace it. */
    public ElectrodeList readElectrodes(Path file) {
        Stream.concat(isRemote() ? Stream.empty() : Stream.of(out, segments), Stream.of(copy))
                .filter(Objects::nonNull)
                .forEach(output -> ExportPlan.input(file, output));
        return ElectrodeList.read(file, fieldFolder(file.resolveSibling("")));
    }

    /** The folder that field files are named from, which is the cluster's if that has files of its own. */
    Path fieldFolder(Path onHost) {
        return world.remoteFiles().map(RemoteFiles::directory).orElse(onHost);
    }

    /** The input for a write by {@link ExportTask}. */
    public WriteInput prepare(ElectrodeList given, CircuitFile cells, ExportListener listener) {
        given.notices().forEach(listener::notice);
        given.requireExportable(options.population(), !isRemote());
        if (copy != null && !isRemote()) {
            ExportPlan.input(Path.of(cells.path()), copy);
        }
        ExportPlan.Request request = new ExportPlan.Request(
                cells,
                given.electrodes(),
                out.toString(),
                Objects.toString(segments, null),
                world.groupSize(options.communicator()));
        ExportPlan plan = isRemote() || cells.needsHdf5()
                ? world.call(
                        TaskSpec.of(ExportPlan.OnRank.NAME).withCommunicator(options.communicator()),
                        request,
                        ExportPlan.class)
                : ExportPlan.of(request);
        Population population = new Population(
                options.population(), given.electrodes(), options.sigma(), options.onesColumn(), plan.neuriteTypes());
        announce(cells, plan, listener);
        return WriteInput.of(plan.ranges())
                .withCommon(new ExportTask.Request(
                        cells, population, options.minDistance(), options.float32Positions(), request.segmentsOut()))
                .withProgress(new ExportProgress(listener, out, plan, population));
    }

    private boolean isRemote() {
        return world.remoteFiles().isPresent();
    }

    private static void announce(CircuitFile cells, ExportPlan plan, ExportListener listener) {
        plan.notices().forEach(listener::notice);
        if (cells.form() == Form.CELLS && !cells.followsSimulator()) {
            listener.notice("rows made from a morphology's points are not a simulator's compartments;"
                    + " for a simulation, export its circuit or its segments");
        }
        Optional.ofNullable(plan.distanceIfFar())
                .ifPresent(distance -> listener.notice(String.format(
                        Locale.ROOT,
                        "no electrode lies near any cell: the closest is %,.0f µm or more away;"
                                + " are both in µm, and in the same coordinates?",
                        distance)));
    }
}
