package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.cli.options.CellOptions;
import io.github.camelmpi.cli.options.CircuitOptions;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.weights.inspect.CompareTask;
import io.github.camelmpi.weights.inspect.Comparison;
import io.github.camelmpi.weights.inspect.DrawTask;
import io.github.camelmpi.weights.inspect.InspectTask;
import io.github.camelmpi.weights.inspect.Inspection;
import io.github.camelmpi.weights.inspect.Inspection.Summary;
import io.github.camelmpi.weights.inspect.ReportCheckTask;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Summarises and validates a weights file, and can compare or draw it.")
public final class InspectCommand implements Callable<Integer> {

    private static final int SHOWN_PROBLEMS = 20;

    @Parameters(paramLabel = "FILE", description = "A SONATA weights file, from any tool.")
    private Path file = Path.of("");

    @Option(
            names = "--picture",
            paramLabel = "FILE.svg",
            description =
                    "Draw the cells, coloured by weight, and the electrodes. Needs --circuit, --segments or --cells.")
    private @Nullable Path picture;

    @ArgGroup
    private @Nullable CircuitOptions circuit;

    @Option(names = "--population", paramLabel = "NAME", description = "The one to draw, if there are several.")
    private @Nullable String population;

    @Option(
            names = "--electrode",
            paramLabel = "NAME",
            description = "Colour by this electrode's weights (default: each compartment's strongest).")
    private @Nullable String electrode;

    @Mixin
    private final CellOptions choice = new CellOptions();

    @Option(
            names = "--against",
            paramLabel = "OTHER",
            description = "Compare with another weights file, by cell and electrode.")
    private @Nullable Path against;

    @Option(
            names = "--tolerance",
            paramLabel = "X",
            description = "The relative difference that --against accepts (default: ${DEFAULT-VALUE}).")
    private double tolerance = 1e-6;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        check(settings.world().usesRemoteFiles());
        if (settings.world().getRanks() == null
                && settings.world().getLauncher() != LauncherKind.SBATCH
                && settings.world().getLauncher() != LauncherKind.ATTACHED) {
            settings.world().setRanks(1);
        }
        return RouteRunner.run(settings, runner -> {
            String path = runner.world().pathOnRanks(file).toString();
            Inspection inspection = submit(runner, InspectTask.NAME, path, Inspection.class);
            print(inspection);
            List<String> differences = new ArrayList<>();
            if (choice.report().isPresent()) {
                differences.addAll(
                        compare(runner, ReportCheckTask.NAME, choice.report().get()));
            }
            if (against != null) {
                differences.addAll(compare(runner, CompareTask.NAME, against));
            }
            if (!inspection.problems().isEmpty()) {
                throw new InvalidInputException(file + " is not a valid weights file: "
                        + inspection.problems().get(0));
            }
            if (!differences.isEmpty()) {
                throw new InvalidInputException(file + " does not match: " + differences.get(0));
            }
            if (picture != null && circuit != null) {
                Summary drawn = toDraw(inspection);
                DrawTask.Request request = new DrawTask.Request(
                        path,
                        drawn,
                        circuit.file(
                                runner.world(),
                                choice.forPicture(drawn.name(), circuit.areSegments(), runner.world()::pathOnRanks)),
                        electrode);
                save(submit(runner, DrawTask.NAME, request, String.class), picture);
                Terminal.print("Picture: " + picture);
            }
            return ExitStatus.DONE;
        });
    }

    private void check(boolean remote) {
        if (!remote && !Files.isRegularFile(file)) {
            throw new InvalidInputException(
                    Files.exists(file)
                            ? file + " is a folder, a pipe or a device; HDF5 needs a file, so save it as one first"
                            : "cannot read " + file + ": no such file");
        }
        if (picture == null && (circuit != null || population != null || electrode != null || choice.choosesCells())) {
            throw new InvalidInputException(
                    "--circuit, --segments, --cells, --node-set, --axon, --population and --electrode are for --picture");
        }
        if (!(tolerance >= 0)) {
            throw new InvalidInputException("--tolerance is " + tolerance + ", expected 0 or more");
        }
        if (picture != null && circuit == null) {
            throw new InvalidInputException(
                    "a weights file holds no geometry, so --picture needs the --circuit, --segments or --cells it was made from");
        }
        if (picture != null && !picture.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new InvalidInputException("--picture is " + picture + ", expected a name that ends in .svg");
        }
    }

    /** Prints what the comparison finds, and returns what differs. */
    private List<String> compare(RouteRunner runner, String task, Path other) throws Exception {
        World world = runner.world();
        Comparison found = submit(
                runner,
                task,
                new Comparison.Request(
                        world.pathOnRanks(file).toString(),
                        world.pathOnRanks(other).toString(),
                        tolerance),
                Comparison.class);
        Terminal.print("Against " + other);
        found.findings().forEach(finding -> Terminal.print("  " + finding));
        found.problems().forEach(problem -> Terminal.print("  Problem: " + problem));
        return found.problems();
    }

    private static <T> T submit(RouteRunner runner, String task, Object input, Class<T> type) throws Exception {
        return runner.request(input, "mpi:submit:" + task + "?resultType=" + type.getName(), type);
    }

    private void print(Inspection inspection) {
        inspection.populations().forEach(InspectCommand::print);
        inspection.notes().forEach(note -> Terminal.print("Note: " + note));
        List<String> problems = inspection.problems();
        problems.stream().limit(SHOWN_PROBLEMS).forEach(problem -> Terminal.print("Problem: " + problem));
        Terminal.print(file + (problems.isEmpty() ? " is valid." : " has " + count(problems.size(), "problem") + "."));
    }

    private static void print(Summary summary) {
        Terminal.print("Population " + summary.name());
        Terminal.print("  Cells       " + count(summary.cells(), "cell") + ", " + count(summary.rows(), "row")
                + (summary.neuriteTypes() ? ", with neurite types" : ""));
        Terminal.print("  Electrodes  " + summary.electrodes()
                + (summary.types().isEmpty() ? "" : " (" + String.join(", ", summary.types()) + ")")
                + (summary.onesColumn() ? ", and a column of ones" : ""));
        Terminal.print(String.format(Locale.ROOT, "  Weights     %.4g to %.4g", summary.least(), summary.most())
                + (summary.unit() == null ? "" : " " + summary.unit())
                + (summary.sigma() == null ? "" : ", sigma " + summary.sigma() + " S/m"));
    }

    private Summary toDraw(Inspection inspection) {
        List<Summary> chosen = inspection.populations().stream()
                .filter(summary -> population == null || summary.name().equals(population))
                .toList();
        if (chosen.size() != 1) {
            throw new InvalidInputException("choose what to draw with --population, from "
                    + inspection.populations().stream().map(Summary::name).toList());
        }
        return chosen.get(0);
    }

    private static void save(String svg, Path target) throws IOException {
        Files.createDirectories(target.toAbsolutePath().getParent());
        try {
            AtomicFile.write(target, out -> out.write(svg));
        } catch (IOException e) {
            throw new MpiException("cannot write " + target + ": " + FileErrors.reason(e), e);
        }
    }
}
