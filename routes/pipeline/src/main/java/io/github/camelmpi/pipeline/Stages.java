package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.sweep.MpiSweepEndpoint;
import io.github.camelmpi.sweep.SweepHeaders;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.weights.WeightsEndpoint;
import io.github.camelmpi.weights.discretise.AxonRule;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.world.Installation;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** The work of a run: its sweep, its export, or one and then the other; and then the user's own stages. */
final class Stages {

    private static final String WEIGHTS = "weights.h5";
    private static final String CONFIGURATION = "sweep.yaml";
    private static final String ELECTRODES = "electrodes.csv";
    private static final List<String> CIRCUITS = List.of("circuit", "cells", "segments");
    private static final String FILE_HEADER = "CamelMpiPipelineFile";
    private static final String SOURCE_HEADER = "CamelMpiPipelineSource";

    private final CamelContext context;
    private final TemplateArguments arguments;
    private final @Nullable StageEndpoint sweep;
    private final @Nullable StageEndpoint electrodes;
    private final @Nullable StageEndpoint export;
    private final WinnerStages further;

    Stages(CamelContext context, TemplateArguments arguments) throws Exception {
        this.context = context;
        this.arguments = arguments;
        Optional<String> electrodesFrom = arguments.find("electrodesFrom");
        sweep = arguments.template().sweeps() ? sweepStage(context, arguments) : null;
        electrodes = electrodesFrom.isPresent() ? new StageEndpoint(context.getEndpoint(electrodesFrom.get())) : null;
        export = arguments.template().exports() ? exportStage() : null;
        further = new WinnerStages(context, arguments);
    }

    private static StageEndpoint sweepStage(CamelContext context, TemplateArguments arguments) throws Exception {
        String uri = "mpi-sweep:" + arguments.get("task");
        Optional<String> query = arguments.find("sweepOptions");
        Optional<String> config = arguments.find("config");
        if (config.isPresent()) {
            RunSpec.Input.refusePipe(config.get());
            // An endpoint checks its config, so a mistake shows when the route starts, and not at two in the morning.
            StageEndpoint.of(context, uri, query, Map.of("config", config.get()))
                    .init();
        }
        Map<String, Object> options = arguments.worldOptions();
        options.put("out", arguments.runs().toString());
        return StageEndpoint.of(context, uri, query, options);
    }

    /** The paths go as headers, so that no character of theirs means anything to Simple. */
    private StageEndpoint exportStage() throws Exception {
        boolean model = arguments.find("tensors").isPresent();
        Map<String, Object> options = model ? arguments.groupOptions() : arguments.worldOptions();
        options.put("directory", File.separator);
        if (model) {
            options.put("file", "${header." + FILE_HEADER + "}");
            options.put("tensors", "${header." + SOURCE_HEADER + "}");
            return StageEndpoint.of(
                    context, arguments.mpiComponent() + ":write", arguments.find("exportOptions"), options);
        }
        arguments.find("nodeSet").ifPresent(name -> options.put("nodeSet", name));
        for (String circuit : CIRCUITS) {
            arguments.find(circuit).ifPresent(file -> options.put(circuit, "${header." + SOURCE_HEADER + "}"));
        }
        WeightsEndpoint weights = (WeightsEndpoint) StageEndpoint.create(
                context, "mpi-weights:${header." + FILE_HEADER + "}", arguments.find("exportOptions"), options);
        // The endpoint's directory is the root, from which a relative path in exportOptions must not start.
        UnaryOperator<String> absolute =
                path -> mpi().world().pathOnRanks(Path.of(path)).toString();
        Optional.ofNullable(weights.getNodeSets()).map(absolute).ifPresent(weights::setNodeSets);
        Optional.ofNullable(weights.getCompartments()).map(absolute).ifPresent(weights::setCompartments);
        Optional.ofNullable(weights.getSegmentsOut()).map(absolute).ifPresent(weights::setSegmentsOut);
        return new StageEndpoint(weights);
    }

    List<StageEndpoint> all() {
        return Stream.concat(
                        Stream.of(sweep, electrodes, export).filter(Objects::nonNull), further.endpoints().stream())
                .toList();
    }

    /** Which cells the export takes, which decides the files that it reads. */
    CellChoice cellChoice() {
        if (export == null || !(export.endpoint() instanceof WeightsEndpoint weights)) {
            return CellChoice.DEFAULT;
        }
        return new CellChoice(
                weights.getPopulation().equals(CellChoice.UNNAMED) ? null : weights.getPopulation(),
                weights.getNodeSet(),
                weights.getNodeSets(),
                weights.getAxon() == null ? null : AxonRule.named(weights.getAxon()),
                weights.getCompartments());
    }

    MpiComponent mpi() {
        return Objects.requireNonNull(context.getComponent(arguments.mpiComponent(), MpiComponent.class));
    }

    /** Runs them on the first one's input, and notes in the manifest what they did. */
    RunResult run(Manifest run, RunSpec spec) throws Exception {
        World world = mpi().world();
        String input = Objects.requireNonNull(spec.inputs().get(spec.template().input()))
                .location();
        run.ranks(
                world.members(arguments.find("communicator").orElse(null)).size(),
                mpiVersion(mpi().getConfiguration()));
        Path onRanks = world.remoteFiles().isPresent()
                ? world.pathOnRanks(RemoteFiles.counterpart(run.folder()))
                : run.folder();
        Map<String, Object> paths = new HashMap<>();
        paths.put(FILE_HEADER, onRanks.resolve(WEIGHTS));
        circuit(spec).ifPresent(file -> paths.put(SOURCE_HEADER, file));

        further.check(world, onRanks);
        SweepResult swept = sweep == null ? null : run.timed("sweep", () -> sweep(sweep, run, input));
        WriteResult written = null;
        if (export != null) {
            Optional<String> tensors = arguments.find("tensors");
            Object body = Path.of(input);
            if (swept != null && tensors.isPresent()) {
                paths.put(
                        SOURCE_HEADER,
                        onRanks.resolve(Trial.directory(swept.best().number())).resolve(tensors.get()));
                body = WriteInput.empty().withCommon(Winner.fields(swept.best(), Map.of()));
            } else if (swept != null) {
                body = electrodesOf(swept.best(), run.folder(), onRanks);
            }
            written = export(export, run, swept, body, paths);
        }
        if (swept != null) {
            further.run(world, run, onRanks, swept, written);
        }
        return new RunResult(run.folder(), swept, written);
    }

    private WriteResult export(
            StageEndpoint stage,
            Manifest run,
            @Nullable SweepResult swept,
            @Nullable Object body,
            Map<String, Object> paths)
            throws Exception {
        World world = mpi().world();
        WriteResult written = run.timed(
                "export",
                () -> ExportStatus.during(run.folder(), world, swept == null ? List.of() : swept.trials(), () ->
                        (WriteResult) Objects.requireNonNull(stage.call(body, paths))));
        boolean fetch = Boolean.parseBoolean(arguments.find("fetch").orElse("false"));
        world.remoteFiles()
                .filter(files -> fetch)
                .ifPresent(files -> files.fetch(written.path(), run.folder().resolve(WEIGHTS)));
        run.exported(written, world.remoteFiles().isPresent());
        return written;
    }

    /** Where MPI is missing, it is for the launch to say so. A batch job may load another than this machine has. */
    private static Optional<String> mpiVersion(WorldConfiguration world) {
        if (world.getLauncher() == LauncherKind.EMBEDDED || world.launchesIndirectly()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Installation(world).mpiVersion());
        } catch (WorldUnavailableException missing) {
            return Optional.empty();
        }
    }

    /** The export would refuse a missing one too, but only after the whole sweep. */
    private static Optional<Path> circuit(RunSpec spec) {
        for (String circuit : CIRCUITS) {
            RunSpec.Input file = spec.inputs().get(circuit);
            if (file != null && file.sha256().isEmpty()) {
                throw new InvalidInputException(
                        circuit + " is " + file.location() + ", which is missing, unreadable or no regular file");
            } else if (file != null) {
                return Optional.of(Path.of(file.location()));
            }
        }
        return Optional.empty();
    }

    private SweepResult sweep(StageEndpoint stage, Manifest run, String input) throws Exception {
        Path copy = run.folder().resolve(CONFIGURATION);
        try (InputStream bytes = RunSpec.Input.open(context, input)) {
            Files.copy(bytes, copy, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the sweep's configuration " + input + ": " + e, e);
        }
        SweepConfiguration configuration;
        try (InputStream bytes = Files.newInputStream(copy)) {
            configuration = SweepConfiguration.read(input, bytes);
        }
        // Drawn here, so that the manifest of a run that fails or is killed has it too.
        Long option = ((MpiSweepEndpoint) stage.endpoint()).getOptions().getSeed();
        long seed = Optional.ofNullable(option)
                .or(run::seed)
                .or(configuration::seed)
                .orElseGet(Solvers::drawSeed);
        run.seed(seed);
        SweepResult result = (SweepResult) Objects.requireNonNull(stage.call(
                configuration.toBuilder().seed(seed).build(),
                Map.of(SweepHeaders.FOLDER, run.folder().getFileName().toString())));
        run.swept(result);
        return result;
    }

    private @Nullable Object electrodesOf(Trial best, Path run, Path onRanks) throws Exception {
        if (electrodes != null) {
            return electrodes.call(best.parameters(), Map.of(SweepHeaders.TRIAL, best.number()));
        }
        Object inResult = best.result().get("electrodes");
        Path inFolder = run.resolve(Trial.directory(best.number())).resolve(ELECTRODES);
        Path written = onRanks.resolve(run.relativize(inFolder));
        mpi().world()
                .remoteFiles()
                .filter(files -> inResult == null
                        && files.list(written.resolveSibling("")).contains(ELECTRODES))
                .ifPresent(files -> files.fetch(written, inFolder));
        if (inResult == null && !Files.exists(inFolder)) {
            throw new InvalidInputException("the best trial gave no electrodes to export: let the objective return a"
                    + " field \"electrodes\" or write " + written + ", or set electrodesFrom");
        }
        return inResult == null ? inFolder : inResult;
    }
}
