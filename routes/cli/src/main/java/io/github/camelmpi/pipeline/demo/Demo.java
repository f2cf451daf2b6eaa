package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.sweep.MpiSweepEndpoint;
import io.github.camelmpi.sweep.SweepListener;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.weights.ExportListener;
import io.github.camelmpi.weights.WeightsEndpoint;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.Builder;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;

/** One route of two stages: a sweep finds the {@link Probe} with the best {@link ProbeScore}, and its weights are written. */
public final class Demo implements Closeable {

    public static final String WEIGHTS = "weights.h5";

    /** The exchange property that keeps the {@link SweepResult} while the weights are written. */
    public static final String SWEEP = "sweep";

    /** The exchange property with the {@link System#nanoTime} at which the sweep ended. */
    public static final String SWEEP_ENDED = "sweepEnded";

    private static final String TASK = "probeScore";
    private static final String SUMMARY_TASK = "camel-mpi.summariseCircuit";
    private static final int TRIALS = 120;
    private static final long SEED = 1;

    private final Path out;
    private final @Nullable CircuitFile own;
    private @Nullable DemoFolder folder;

    /** @param cells the user's circuit, or null for the example */
    public Demo(Path out, @Nullable CircuitFile cells) {
        this.out = out;
        this.own = cells;
    }

    /** Tells the ranks of the score and the circuit. They read the latter at their first trial. */
    public void addTo(WorldConfiguration world) {
        world.getTasks().put(TASK, ProbeScore.class.getName());
        world.getTasks().put(SUMMARY_TASK, CircuitSummary.OnRank.class.getName());
        world.getTaskProperties().put(ProbeScore.CELLS, ProbeScore.property(cellsOnRanks(world.usesRemoteFiles())));
    }

    /** The user's own circuit is on the cluster, and the example is sent there. */
    private CircuitFile cellsOnRanks(boolean remote) {
        Path example = out.resolve("circuit").resolve("cells.csv");
        return own != null
                ? own
                : CircuitFile.of(
                        CircuitFile.Form.CELLS, remote ? RemoteFiles.counterpart(example) : example.toAbsolutePath());
    }

    /** Takes the folder until {@link #close}, and grows or reads the circuit. */
    public CircuitSummary prepare(World world, Consumer<String> notices) throws IOException {
        // A bad circuit is refused before anything is written.
        CircuitSummary given = own == null ? null : summarise(own, world);
        folder = DemoFolder.open(out);
        CircuitSummary cells = given != null ? given : growExample(world);
        if (folder.prepareFor(cells)) {
            notices.accept("the trials in " + out + " were for another circuit; starting afresh");
        }
        return cells;
    }

    private static CircuitSummary summarise(CircuitFile cells, World world) {
        return world.remoteFiles().isPresent() || cells.needsHdf5()
                ? world.call(TaskSpec.of(SUMMARY_TASK), cells, CircuitSummary.class)
                : CircuitSummary.of(cells);
    }

    private CircuitSummary growExample(World world) throws IOException {
        Path circuit = out.resolve("circuit");
        CircuitSummary summary =
                CircuitSummary.of(CircuitFile.of(CircuitFile.Form.CELLS, ExampleCircuit.write(circuit)));
        world.remoteFiles()
                .ifPresent(files -> files.upload(circuit, world.pathOnRanks(RemoteFiles.counterpart(circuit))));
        return summary;
    }

    private static List<Electrode> electrodesOfBest(Exchange exchange) {
        SweepResult sweep = Objects.requireNonNull(exchange.getMessage().getBody(SweepResult.class));
        return Probe.of(sweep.best().parameters()).electrodes();
    }

    /** The route's steps. Its last body is the export's result. */
    public Consumer<RouteDefinition> steps(
            CircuitSummary cells, World world, CamelContext context, SweepListener onSweep, ExportListener onExport) {
        SweepConfiguration search = SweepConfiguration.builder(Probe.placementsAmong(cells.somata()))
                .trials(TRIALS)
                .seed(SEED)
                .maximize(true)
                .build();
        MpiSweepEndpoint sweep = context.getEndpoint("mpi-sweep:" + TASK, MpiSweepEndpoint.class);
        sweep.getOptions().setOut(out.toString());
        sweep.getOptions().setListener(onSweep);

        // The paths go as properties, so that no character of theirs means anything to a URI.
        WeightsEndpoint weights = context.getEndpoint("mpi-weights:${exchangeProperty.file}", WeightsEndpoint.class);
        weights.setDirectory(File.separator);

        weights.setListener(onExport);
        boolean remote = world.remoteFiles().isPresent();
        CircuitFile circuit = cellsOnRanks(remote).resolved(world::pathOnRanks);
        CircuitProperties.configure(weights, circuit);
        Path file = out.resolve(WEIGHTS).toAbsolutePath();
        return route -> CircuitProperties.set(route, circuit)
                .setBody(exchange -> search)
                .to(sweep)
                .setProperty(SWEEP, Builder.body())
                .setProperty(SWEEP_ENDED, () -> System.nanoTime())
                .setBody(Demo::electrodesOfBest)
                .setProperty("file", () -> remote ? world.pathOnRanks(RemoteFiles.counterpart(file)) : file)
                .to(weights)
                .process(exchange -> world.remoteFiles()
                        .ifPresent(files -> files.fetch(world.pathOnRanks(RemoteFiles.counterpart(file)), file)));
    }

    @Override
    public void close() throws IOException {
        if (folder != null) {
            folder.close();
        }
    }
}
