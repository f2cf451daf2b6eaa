package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.cli.options.CellOptions;
import io.github.camelmpi.cli.options.CircuitOptions;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.ExportDisplay;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.component.Hdf5Write;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.weights.Export;
import io.github.camelmpi.weights.export.CircuitExport;
import io.github.camelmpi.weights.export.ExportTask;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.kernel.LineSources;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "weights", description = "Computes electrodes' weights for every compartment, into a SONATA file.")
public final class WeightsCommand implements Callable<Integer> {

    @Option(
            names = "--electrodes",
            paramLabel = "FILE",
            required = true,
            description = "The electrodes, as CSV (name,x,y,z[,type,...]) or JSON, in µm.")
    private Path electrodes = Path.of("");

    @ArgGroup(multiplicity = "1")
    private @Nullable CircuitOptions circuit;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The HDF5 file to write.")
    private Path out = Path.of("");

    @Option(
            names = "--fetch",
            paramLabel = "FILE",
            description = "With -p ssh=COMMAND, also copies the cluster's file to this one here.")
    private @Nullable Path fetch;

    @Option(
            names = "--population",
            paramLabel = "NAME",
            description = "As the circuit calls it (default: default); with --circuit, the only one to export.")
    private @Nullable String population;

    @Mixin
    private final CellOptions choice = new CellOptions();

    @Option(
            names = "--segments-out",
            paramLabel = "FILE",
            description = "Also save the compartments, as --segments reads them.")
    private @Nullable Path segmentsOut;

    @Option(
            names = "--float32-positions",
            description = "Store the electrodes' positions as the specification's float32.")
    private boolean float32Positions;

    @Option(names = "--sigma", paramLabel = "S", description = "The conductivity in S/m (default: ${DEFAULT-VALUE}).")
    private double sigma = LineSources.DEFAULT_SIGMA;

    @Option(
            names = "--min-distance",
            paramLabel = "UM",
            description = "A closer electrode counts as this far away, in µm (default: ${DEFAULT-VALUE}).")
    private double minDistance = LineSources.DEFAULT_MIN_DISTANCE;

    @Option(names = "--no-ones-column", description = "Leave out the last column, of ones.")
    private boolean noOnesColumn;

    @Option(names = "--append", description = "Add the population to the file, instead of replacing the file.")
    private boolean append;

    @Option(names = "--no-sync", description = "Do not wait until the file is on the disk.")
    private boolean noSync;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        if (fetch != null && !settings.world().usesRemoteFiles()) {
            throw new InvalidInputException(
                    "--fetch is for a cluster that is reached with -p ssh=COMMAND; --out is on this machine already");
        }
        if (!settings.world().usesRemoteFiles() && isSmall()) {
            settings.addRankJvmDefaults("-XX:TieredStopAtLevel=1");
        }
        Export.Options options = new Export.Options(
                requireNonNullElse(population, CellChoice.UNNAMED),
                sigma,
                minDistance,
                !noOnesColumn,
                float32Positions,
                null);
        return RouteRunner.runWithoutRoutes(settings, world -> {
            WriteResult result = export(world, options);
            Terminal.endProgress();
            report(result, world.remoteFiles().isPresent());
            return ExitStatus.DONE;
        });
    }

    /**
     * Whether the ranks would be done before their optimising compiler has paid for itself, as up to about 150,000 rows by 384
     * electrodes. Only the files' sizes are known before the launch. Reading a row takes as long as weighing it for 2 kB of electrodes.
     */
    private boolean isSmall() {
        double work = (double) requireNonNull(circuit).segmentsBytes()
                * (electrodes.toFile().length() + 2_000);
        return work > 0 && work < 7e10;
    }

    private WriteResult export(World world, Export.Options options) throws InterruptedException {
        CircuitFile cells = requireNonNull(circuit)
                .file(world, choice.choice(population, world::pathOnRanks))
                .resolved(Path::normalize);
        if (segmentsOut != null) {
            Export.requireDivided(cells);
        }
        Export export = new Export(
                world,
                options,
                world.pathOnRanks(out).normalize(),
                segmentsOut == null ? null : world.pathOnRanks(segmentsOut).normalize(),
                fetch == null ? null : fetch.toAbsolutePath().normalize());
        WriteInput input = export.prepare(
                export.readElectrodes(electrodes.toAbsolutePath().normalize()), cells, new ExportDisplay());
        return Hdf5Write.ofTask(world, ExportTask.NAME, input, export.out(), export.copy(), append, !noSync);
    }

    private void report(WriteResult result, boolean remote) {
        long clamped = Export.clamped(result);
        Map<String, WriteResult.Dataset> matrices = SonataPaths.matrices(result);
        String phases = result.timings().entrySet().stream()
                .map(phase -> phase.getKey() + " " + Durations.format(phase.getValue()))
                .collect(Collectors.joining(", "));
        String where = !remote
                ? out.toString()
                : result.path() + " on the cluster" + (fetch == null ? "" : ", fetched to " + fetch);
        Terminal.print("File        " + where + " (" + ExportDisplay.size((double) result.bytes()) + ")");
        matrices.forEach((name, matrix) -> {
            List<Long> shape = matrix.shape();
            Terminal.print("Population  " + name + ", "
                    + count(
                            requireNonNull(result.datasets().get(SonataPaths.nodeIds(name)))
                                    .shape()
                                    .get(0),
                            "cell"));
            Terminal.print("Matrix      " + count(shape.get(0), "row") + " by "
                    + count(shape.get(1) - (noOnesColumn ? 0 : 1), "electrode")
                    + (noOnesColumn ? "" : " and a column of ones") + ", mV/nA");
            if (segmentsOut != null) {
                Terminal.print("Segments    " + CircuitExport.segmentsFile(segmentsOut, name, matrices.size()));
            }
        });
        Terminal.print(
                "Clamped     " + count(clamped, "weight") + " at the minimum distance of " + minDistance + " µm");
        Terminal.print(
                "Time        " + phases + ", on " + count(result.summaries().size(), "rank"));
    }
}
