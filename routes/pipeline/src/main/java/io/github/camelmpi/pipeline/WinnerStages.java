package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.pipeline.checksum.StageFiles;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** The user's own stages: tasks or programs that run on the best trial, one after another, each with a folder. */
final class WinnerStages {

    private static final String FOLDER = "stages";

    private final Map<String, StageEndpoint> stages = new LinkedHashMap<>();
    private final TaskSpec files;

    /** The parameter lists them with commas, each with options of {@code mpi:submit} after a question mark. */
    WinnerStages(CamelContext context, TemplateArguments arguments) throws Exception {
        files = TaskSpec.of(StageFiles.NAME)
                .withCommunicator(arguments.find("communicator").orElse(null));
        for (String stage :
                arguments.find("stages").map(list -> list.split(",", -1)).orElse(new String[0])) {
            String[] parts = stage.strip().split("\\?", 2);
            if (!parts[0].matches("\\w[\\w.-]*") || stages.containsKey(parts[0])) {
                throw new InvalidInputException("stages is \"" + arguments.get("stages")
                        + "\", expected the names of different tasks, as in evaluate?timeout=10m, package");
            }
            stages.put(
                    parts[0],
                    StageEndpoint.of(
                            context,
                            arguments.mpiComponent() + ":submit:" + parts[0],
                            parts.length == 1 ? Optional.empty() : Optional.of(parts[1]),
                            arguments.groupOptions()));
        }
    }

    Collection<StageEndpoint> endpoints() {
        return stages.values();
    }

    /** Refuses a stage that the ranks do not know, which would otherwise show only after the sweep. */
    void check(World world, Path onRanks) {
        if (!stages.isEmpty()) {
            list(
                    world,
                    new StageFiles.Request(
                            List.copyOf(stages.keySet()), List.of(), onRanks.toString(), List.of(), List.of(), false));
        }
    }

    /** @param onRanks the run's folder, as the ranks know it */
    void run(World world, Manifest run, Path onRanks, SweepResult sweep, @Nullable WriteResult weights)
            throws Exception {
        run.forgetStages();
        Path trial = onRanks.resolve(Trial.directory(sweep.best().number()));
        for (Map.Entry<String, StageEndpoint> stage : stages.entrySet()) {
            String name = stage.getKey();
            Path folder = onRanks.resolve(FOLDER).resolve(name);
            Map<String, @Nullable Object> input = Winner.fields(
                    sweep.best(),
                    Map.of(
                            "trial_dir",
                            trial.toString(),
                            "stage_dir",
                            folder.toString(),
                            "run_dir",
                            onRanks.toString(),
                            "weights",
                            weights == null ? "" : weights.path().toString()));
            List<String> trees =
                    List.of(trial.toString(), onRanks.resolve(FOLDER).toString());
            List<StageFiles.Entry> before = list(
                    world,
                    new StageFiles.Request(
                            List.of(), List.of(folder.toString()), onRanks.toString(), trees, List.of(), false));
            Supplier<List<StageFiles.Entry>> written = () ->
                    list(world, new StageFiles.Request(List.of(), List.of(), onRanks.toString(), trees, before, true));
            try {
                Object result = run.timed(
                                FOLDER + "/" + name,
                                () -> ExportStatus.during(
                                        run.folder(),
                                        world,
                                        sweep.trials(),
                                        () -> Optional.ofNullable(stage.getValue()
                                                .callTask(
                                                        input,
                                                        task -> task.withVariables(Map.of(TrialVariables.STAGE, name))
                                                                .withLogDirectory(folder)))))
                        .orElse(null);
                run.staged(name, Manifest.Outcome.SUCCEEDED, result, written.get());
            } catch (TaskFailedException | TaskTimeoutException e) {
                run.staged(name, Manifest.Outcome.FAILED, null, written.get());
                throw e;
            }
        }
    }

    private List<StageFiles.Entry> list(World world, StageFiles.Request request) {
        return world.call(files, request, StageFiles.Listing.class).files();
    }
}
