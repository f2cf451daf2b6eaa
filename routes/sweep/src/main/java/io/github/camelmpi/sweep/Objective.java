package io.github.camelmpi.sweep;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.support.machine.Machine;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.UnknownPlaceholders;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.SharedFolderProbe;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.UnknownName;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The task that a sweep minimises, on its world.
 *
 * @param command its command line, if it is a program
 * @param persistent whether that program starts once per rank
 */
record Objective(World world, TaskSpec task, @Nullable String command, boolean persistent) {

    private static final String TRIAL = "trial";
    private static final String TRIAL_DIR = "trial_dir";

    static Objective of(MpiComponent mpi, TaskSpec task) {
        WorldConfiguration world = mpi.getConfiguration();
        String persistent = Objects.requireNonNullElse(world.getPersistentPrograms(), "");
        return new Objective(
                mpi.world(),
                task,
                world.getPrograms().get(task.name()),
                Arrays.stream(persistent.split(",")).map(String::strip).anyMatch(task.name()::equals));
    }

    /** What reports call it. */
    String description() {
        return Objects.requireNonNullElse(command, task.name());
    }

    /** How many trials its ranks can run at once. */
    int capacity() {
        int ranks = world.members(task.communicator().orElse(null)).size();
        if (ranks < task.ranksPerTask()) {
            throw new InvalidInputException("ranksPerTask is " + task.ranksPerTask() + ", but "
                    + task.communicator().map(key -> "communicator " + key).orElse("the world") + " has only " + ranks);
        }
        return ranks / task.ranksPerTask();
    }

    /** Launches the ranks, and refuses a folder that one cannot see: its trials' files would be stranded there. */
    void requireShared(Path sweepFolder) {
        world.start();
        String here = Machine.name();
        // The probe needs all ranks idle at once, so it is left out where it can find nothing.
        if (world.status().ranks().stream().allMatch(rank -> rank.host().equals(here))) {
            return;
        }
        Path folder = sweepFolder.toAbsolutePath();
        TaskSpec probe = TaskSpec.of(SharedFolderProbe.NAME)
                .withCommunicator(task.communicator().orElse(null))
                .withReplay(true);
        for (CompletableFuture<Outcome> answer :
                world.all(probe, folder.toString()).outcomes()) {
            Outcome sees = answer.join();
            if (!Boolean.TRUE.equals(sees.get())) {
                throw new InvalidInputException("host " + sees.host() + " cannot see the sweep's folder " + folder
                        + "; move it to a shared file system");
            }
        }
    }

    /** A warning for each {@code {name}} in the command line that will not be replaced as one might think. */
    List<String> warnings(SearchSpace space, boolean hasFolder) {
        Stream<String> hidden = Stream.of(TRIAL, TRIAL_DIR)
                .filter(name -> command != null && !persistent && space.names().contains(name))
                .map(name -> "the parameter " + name + " hides the sweep's own {" + name + "}, which the program"
                        + " still finds in $CAMEL_MPI_" + name.toUpperCase(Locale.ROOT));
        return Stream.concat(hidden, unreplaced(space, hasFolder)).toList();
    }

    private Stream<String> unreplaced(SearchSpace space, boolean hasFolder) {
        List<String> known = new ArrayList<>(space.names());
        known.addAll(hasFolder ? List.of(TRIAL, TRIAL_DIR) : List.of(TRIAL));
        return Stream.ofNullable(command)
                .flatMap(line ->
                        UnknownPlaceholders.in(CommandLines.split(line), persistent ? List.of() : known).stream())
                .map(name -> "{" + name + "} in the command stays as it is: "
                        + (persistent
                                ? "a persistent program reads its parameters from standard input"
                                : UnknownName.message("parameter", name, known)));
    }

    /** A program gets the parameters as they were written, and a Java task as the point has them. */
    CompletableFuture<Outcome> submit(TrialPlanner.Candidate candidate, SearchSpace space, Optional<Path> sweepFolder) {
        Map<String, String> variables = variables(candidate.number(), sweepFolder);
        TaskSpec spec = task.withVariables(variables);
        String folder = variables.get(TRIAL_DIR);
        Map<String, @Nullable Object> values = candidate.point().values();
        return world.submit(
                folder == null ? spec : spec.withLogDirectory(Path.of(folder)),
                command == null ? values : space.asWritten(values));
    }

    /** The command line as a trial ran it, if it is a program. */
    Optional<String> commandOf(int trial, Map<String, @Nullable Object> parameters, Optional<Path> sweepFolder) {
        if (command == null || persistent) {
            return Optional.ofNullable(command);
        }
        Map<String, Object> values = new HashMap<>(variables(trial, sweepFolder));
        parameters.forEach((name, value) -> values.put(name, Objects.requireNonNullElse(value, "null")));
        return Optional.of(CommandLines.quote(CommandLines.fill(CommandLines.split(command), values::get)));
    }

    private static Map<String, String> variables(int trial, Optional<Path> sweepFolder) {
        String number = Integer.toString(trial);
        return sweepFolder
                .map(folder -> folder.toAbsolutePath().resolve(Trial.directory(trial)))
                .map(folder -> Map.of(TRIAL, number, TRIAL_DIR, folder.toString()))
                .orElseGet(() -> Map.of(TRIAL, number));
    }

    /** Whether a failure says nothing about the trial's point, because the world is gone or has no such task. */
    boolean isUnavailable(Outcome.Failure failure) {
        if (failure.error() instanceof TaskFailedException failed) {
            if (!failed.remote().invalidInput()) {
                return false;
            }
            List<WorldStatus.Rank> ranks = world.status().ranks();
            return !ranks.isEmpty()
                    && ranks.stream().noneMatch(rank -> rank.tasks().contains(task.name()));
        }
        return failure.error() instanceof WorldUnavailableException || failure.error() instanceof InvalidInputException;
    }
}
