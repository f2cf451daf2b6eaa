package io.github.camelmpi.sweep;

import static io.github.camelmpi.support.program.TrialVariables.FOLDER;
import static io.github.camelmpi.support.program.TrialVariables.NUMBER;
import static io.github.camelmpi.support.program.TrialVariables.SEED;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.support.program.UnknownPlaceholders;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.UnknownName;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The task that a sweep minimises, on its world.
 *
 * @param program null for a Java task or a route
 */
record Objective(World world, TaskSpec task, @Nullable ProgramCommand program) {

    /** A program's command line, and whether it starts once per rank rather than once per trial. */
    record ProgramCommand(String line, boolean persistent) {

        /** A warning for each {@code {name}} that will not be replaced as one might think. */
        List<String> warnings(List<String> parameters, boolean hasFolder, boolean confirms) {
            Stream<String> hidden = (confirms ? Stream.of(NUMBER, FOLDER, SEED) : Stream.of(NUMBER, FOLDER))
                    .filter(name -> !persistent && parameters.contains(name))
                    .map(name -> "the parameter " + name + " hides the sweep's own {" + name + "}, which the program"
                            + " still finds in $CAMEL_MPI_" + name.toUpperCase(Locale.ROOT));
            List<String> known = new ArrayList<>(parameters);
            known.addAll(hasFolder ? List.of(NUMBER, SEED, FOLDER) : List.of(NUMBER, SEED));
            Stream<String> unknown =
                    UnknownPlaceholders.in(CommandLines.split(line), persistent ? List.of() : known).stream()
                            .map(name -> "{" + name + "} in the command stays as it is: "
                                    + (persistent
                                            ? "a persistent program reads its parameters from standard input"
                                            : UnknownName.message("parameter", name, known)));
            Stream<String> unseeded = Stream.of(
                            "the command has no {seed}, so reruns differ only if the program reads $CAMEL_MPI_SEED or draws its own")
                    .filter(notice -> confirms
                            && !persistent
                            && !line.contains("{" + SEED + "}")
                            && !line.contains("CAMEL_MPI_SEED"));
            return Stream.of(hidden, unknown, unseeded)
                    .flatMap(Function.identity())
                    .toList();
        }

        /** What is left out with each conditional parameter, if it takes a flag of another name along. */
        Stream<String> omissions(SearchSpace space) {
            List<String> words = CommandLines.split(line);
            return IntStream.range(0, persistent ? 0 : space.dimensions())
                    .filter(space::isConditional)
                    .mapToObj(space.names()::get)
                    .flatMap(name -> {
                        List<String> omitted = new ArrayList<>(words);
                        CommandLines.without(words, List.of(name)).forEach(omitted::remove);
                        return omitted.stream()
                                        .allMatch(word -> word.replace('-', '_').contains(name.replace('-', '_')))
                                ? Stream.empty()
                                : Stream.of("where " + name + " is inactive, the command leaves out: "
                                        + String.join(" ", omitted));
                    });
        }

        /** The command line as a trial ran it. */
        String lineOf(Map<String, String> variables, Map<String, @Nullable Object> parameters) {
            Map<String, Object> values = new HashMap<>(variables);
            parameters.forEach((name, value) -> values.put(name, Objects.requireNonNullElse(value, "null")));
            List<String> words = CommandLines.without(CommandLines.split(line), TrialVariables.inactive(variables));
            return persistent ? line : CommandLines.quote(CommandLines.fill(words, values::get));
        }
    }

    static Objective of(MpiComponent mpi, TaskSpec task) {
        WorldConfiguration world = mpi.getConfiguration();
        String line = world.getPrograms().get(task.name());
        String[] names =
                Objects.requireNonNullElse(world.getPersistentPrograms(), "").split(",");
        boolean persistent = Stream.of(names).map(String::strip).anyMatch(task.name()::equals);
        return new Objective(mpi.world(), task, line == null ? null : new ProgramCommand(line, persistent));
    }

    /** What reports call it. */
    String description() {
        return program == null ? task.name() : program.line();
    }

    /**
     * How many trials should be under way: as many as the running jobs can hold, and one job's worth more while there is
     * room for another. Those show that a job is needed, and start as soon as it joins.
     */
    int capacity() {
        if (task.cpusPerTask().isPresent()
                || task.gpusPerTask().isPresent()
                || task.mpiRanks().isPresent()) {
            return capacityWithResources();
        }
        Set<Integer> members = Set.copyOf(world.members(task.communicator().orElse(null)));
        Map<Integer, Integer> running = new HashMap<>();
        Map<Integer, Integer> all = new HashMap<>();
        for (JobStatus job : world.jobs()) {
            int ranks = (int) IntStream.range(job.firstRank(), job.firstRank() + job.size())
                    .filter(members::contains)
                    .count();
            all.put(job.firstRank(), ranks);
            if (job.state() == JobStatus.State.RUNNING) {
                running.put(job.firstRank(), ranks);
            }
        }
        int most = all.values().stream().mapToInt(Integer::intValue).max().orElse(members.size());
        if (most < task.ranksPerTask()) {
            throw new InvalidInputException("ranksPerTask is " + task.ranksPerTask() + ", but "
                    + task.communicator().map(key -> "communicator " + key).orElse("the world") + " has only " + most
                    + (most < members.size() ? " in one job (ranksPerJob)" : ""));
        }
        all.keySet().removeAll(running.keySet());
        int joining = all.values().stream().mapToInt(Integer::intValue).max().orElse(running.isEmpty() ? most : 0);
        return joining / task.ranksPerTask()
                + running.values().stream()
                        .mapToInt(ranks -> ranks / task.ranksPerTask())
                        .sum();
    }

    /** Only running jobs tell their cores and devices, so a further one is taken to be like them. */
    private int capacityWithResources() {
        int now = world.control().capacity(task);
        List<JobStatus> jobs = world.jobs();
        int running = (int) jobs.stream()
                .filter(job -> job.state() == JobStatus.State.RUNNING)
                .count();
        return Math.max(1, running == 0 || running == jobs.size() ? now : now + Math.max(1, now / running));
    }

    /** The folder that holds the trials' own folders, as the ranks know it. */
    Path folderOnRanks(Path sweepFolder) {
        return world.pathOnRanks(world.remoteFiles().isPresent() ? RemoteFiles.counterpart(sweepFolder) : sweepFolder);
    }

    /**
     * A program gets the parameters as they were written, and a Java task as the point has them.
     *
     * @param sweepFolder as {@link #folderOnRanks} gave it
     */
    CompletableFuture<Outcome> submit(
            TrialPlanner.Candidate candidate,
            SearchSpace space,
            Optional<Path> sweepFolder,
            TaskSpec.ReportListener reports) {
        TaskSpec spec = task.withVariables(variables(
                        candidate.number(), candidate.seed(), candidate.point().values(), space, sweepFolder))
                .withReportListener(reports)
                .withLogDirectory(trialFolder(candidate.number(), sweepFolder)
                        .or(task::logDirectory)
                        .orElse(null));
        Map<String, @Nullable Object> values = candidate.point().values();
        return world.submit(spec, program == null ? values : space.asWritten(values));
    }

    static Map<String, String> variables(
            int trial, int seed, Map<String, ?> parameters, SearchSpace space, Optional<Path> sweepFolder) {
        List<String> inactive = space.names().stream()
                .filter(name -> !parameters.containsKey(name))
                .toList();
        return TrialVariables.of(trial, seed, trialFolder(trial, sweepFolder), inactive);
    }

    private static Optional<Path> trialFolder(int trial, Optional<Path> sweepFolder) {
        return sweepFolder.map(folder -> folder.resolve(Trial.directory(trial)));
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
