package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;
import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.cli.options.CellOptions;
import io.github.camelmpi.cli.options.CircuitOptions;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.ExportDisplay;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.pipeline.demo.CircuitProperties;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.weights.WeightsEndpoint;
import io.github.camelmpi.weights.WeightsHeaders;
import io.github.camelmpi.weights.export.CircuitExport;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.kernel.LineSources;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Message;
import org.apache.camel.model.RouteDefinition;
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
        return RouteRunner.run(settings, runner -> {
            CircuitFile cells = requireNonNull(circuit)
                    .file(runner.world(), choice.choice(population, runner.world()::pathOnRanks));
            // The paths go as properties, so that no character of theirs means anything to a URI or to Simple.
            Consumer<RouteDefinition> export = route -> CircuitProperties.set(route, cells)
                    .setProperty("out", () -> runner.world().pathOnRanks(out))
                    .setProperty("electrodes", electrodes::toAbsolutePath)
                    .setProperty(
                            "segments",
                            () -> segmentsOut == null ? null : runner.world().pathOnRanks(segmentsOut))
                    .setProperty("fetch", () -> fetch == null ? null : fetch.toAbsolutePath())
                    .to(endpoint(runner.context(), cells));
            Message done = runner.request(null, export).getMessage();
            Terminal.endProgress();
            report(done, runner.world().remoteFiles().isPresent());
            return ExitStatus.DONE;
        });
    }

    private WeightsEndpoint endpoint(CamelContext context, CircuitFile cells) {
        WeightsEndpoint endpoint = context.getEndpoint("mpi-weights:${exchangeProperty.out}", WeightsEndpoint.class);
        endpoint.setDirectory(File.separator);
        endpoint.setElectrodes("${exchangeProperty.electrodes}");
        CircuitProperties.configure(endpoint, cells);
        endpoint.setSegmentsOut(segmentsOut == null ? null : "${exchangeProperty.segments}");
        endpoint.setFloat32Positions(float32Positions);
        endpoint.setFetch(fetch == null ? null : "/${exchangeProperty.fetch}");

        endpoint.setSigma(sigma);
        endpoint.setMinDistance(minDistance);
        endpoint.setOnesColumn(!noOnesColumn);
        endpoint.setFileExist(append ? "Append" : "Override");
        endpoint.setSync(!noSync);
        endpoint.setListener(new ExportDisplay());
        return endpoint;
    }

    private void report(Message done, boolean remote) throws InvalidPayloadException {
        WriteResult result = done.getMandatoryBody(WriteResult.class);
        long clamped = requireNonNull(done.getHeader(WeightsHeaders.CLAMPED, Long.class));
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
