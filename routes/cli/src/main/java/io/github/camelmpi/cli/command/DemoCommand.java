package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;
import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.cli.options.CellOptions;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.ExportDisplay;
import io.github.camelmpi.cli.terminal.SweepDisplay;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.pipeline.demo.CircuitSummary;
import io.github.camelmpi.pipeline.demo.Demo;
import io.github.camelmpi.pipeline.demo.Probe;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.report.ReportFiles;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the {@link Demo}, sums it up, and suggests a first sweep of one's own. */
@Command(name = "demo", description = "Finds the best place for a probe in a small circuit, and exports its weights.")
public final class DemoCommand implements Callable<Integer> {

    private static final String FIRST_SPACE = """
            hyperparameter:
              x: {domain: uniform, data: [-5, 5], type: float}
              y: {domain: uniform, data: [-5, 5], type: float}
            max_iterations: 40
            """;
    private static final String FIRST_PROGRAM = "BEGIN { print ({x} - 1)^2 + ({y} + 2)^2 }";

    @Option(names = "--out", paramLabel = "DIR", description = "Where the results go. Default: demo-out.")
    private Path out = Path.of("demo-out");

    @Option(
            names = "--cells",
            paramLabel = "FILE",
            description = "Your own circuit: a CSV of id,morphology,x,y,z that places morphologies.")
    private @Nullable Path cells;

    @Option(
            names = "--circuit",
            paramLabel = "FILE",
            description = "Or your own SONATA circuit. Each rank holds all its chosen cells.")
    private @Nullable Path circuit;

    @Mixin
    private final CellOptions choice = new CellOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        long began = System.nanoTime();
        Settings settings = common.settings();
        useSeveralRanks(settings.world());
        Demo demo = new Demo(out, ownCircuit(settings.world().usesRemoteFiles()));
        demo.addTo(settings.world());
        return RouteRunner.run(settings, runner -> {
            try (demo) {
                CircuitSummary cells = demo.prepare(runner.world(), Terminal::notice);
                Terminal.notice(
                        "placing a probe of " + Probe.CONTACTS + " contacts among " + count(cells.cells(), "cell"));
                runner.world().start();
                long ready = System.nanoTime();
                Exchange done = runner.request(
                        null,
                        demo.steps(cells, runner.world(), runner.context(), new SweepDisplay(), new ExportDisplay()));
                long swept = requireNonNull(done.getProperty(Demo.SWEEP_ENDED, Long.class));
                String times = "start " + between(began, ready) + ", sweep " + between(ready, swept) + ", export "
                        + between(swept, System.nanoTime());
                Terminal.endProgress();
                printSummary(done, cells.cells(), times);
                suggestSweep();
                return ExitStatus.DONE;
            }
        });
    }

    /** A cluster that is reached over ssh has its own files, which the ranks find from their working directory. */
    private @Nullable CircuitFile ownCircuit(boolean remote) {
        Path file = circuit != null ? circuit : cells;
        if (circuit != null && cells != null) {
            throw new InvalidInputException("give either --circuit or --cells");
        }
        if (file == null) {
            if (choice.choosesCells() || choice.report().isPresent()) {
                throw new InvalidInputException("--node-set, --axon and --compartments are for --circuit or --cells");
            }
            return null;
        }
        UnaryOperator<Path> onRanks = remote ? UnaryOperator.identity() : Path::toAbsolutePath;
        return new CircuitFile(
                circuit != null ? CircuitFile.Form.CIRCUIT : CircuitFile.Form.CELLS,
                onRanks.apply(file).toString(),
                choice.choice(null, onRanks));
    }

    /** One core would mean one rank, which shows nothing of MPI. */
    private static void useSeveralRanks(WorldConfiguration world) {
        if (world.getRanks() == null
                && world.getLauncher() == LauncherKind.MPIRUN
                && !world.usesRemoteFiles()
                && Runtime.getRuntime().availableProcessors() < 2) {
            world.setRanks(2);
        }
    }

    private void printSummary(Exchange done, int cellCount, String times) {
        SweepResult sweep = requireNonNull(done.getProperty(Demo.SWEEP, SweepResult.class));
        WriteResult file = requireNonNull(done.getMessage().getBody(WriteResult.class));
        Collection<WriteResult.Dataset> matrices = SonataPaths.matrices(file).values();
        WriteResult.Dataset matrix = matrices.iterator().next();
        Probe probe = Probe.of(sweep.best().parameters());
        System.out.printf(
                Locale.ROOT,
                """
                Best probe  at (%.0f, %.0f, %.0f) µm, tilted %.1f° towards x and %.1f° towards z
                Score       %.2f of %s recorded, the best of %d trials by %s
                File        %s (%s)
                Shape       %d × %d: compartments by %d contacts and a column of ones
                Report      %s
                Time        %s, on %s
                """,
                probe.x(),
                probe.y(),
                probe.z(),
                probe.tiltX(),
                probe.tiltZ(),
                sweep.best().loss(),
                count(cellCount, "cell"),
                sweep.trials().size(),
                sweep.solver(),
                out.resolve(Demo.WEIGHTS),
                ExportDisplay.size((double) file.bytes()),
                matrices.stream().mapToLong(each -> each.shape().get(0)).sum(),
                matrix.shape().get(1),
                Probe.CONTACTS,
                out.resolve(ReportFiles.REPORT),
                times,
                count(matrix.rowsPerRank().size(), "rank"));
    }

    /** The program is awk, which every system has. */
    private void suggestSweep() throws IOException {
        Path space = out.resolve("first-sweep.yaml");
        if (!Files.exists(space)) {
            Files.writeString(space, FIRST_SPACE);
        }
        String command = System.getProperty("camelmpi.command", "camel-mpi");
        String results = out.resolve("first-sweep").toString();
        List<String> words = List.of(command, "sweep", space.toString(), "--out", results, "--", "awk", FIRST_PROGRAM);
        System.out.println("\nNext, sweep any program that prints a number. This one is lowest at x = 1, y = -2:");
        System.out.println("  " + CommandLines.quote(words));
    }

    private static String between(long from, long to) {
        return Durations.format(Duration.ofNanos(to - from));
    }
}
