package io.github.camelmpi.sweep;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.concurrent.Futures;
import io.github.camelmpi.support.machine.Machine;
import io.github.camelmpi.sweep.store.ResumeChecks;
import io.github.camelmpi.sweep.store.SharedFolderProbe;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Makes sure that the ranks have the right folder for their trials, before the first trial and as machines join. */
final class FolderCheck implements AutoCloseable {

    /** How long the first trial waits for further jobs that are just starting, so that their machines are asked too. */
    private static final Duration STRAGGLERS = Duration.ofSeconds(5);

    private final Objective objective;
    private final World world;
    private final Path folder;
    private final Set<String> asked = new HashSet<>(Set.of(Machine.name()));
    private final List<CompletableFuture<Outcome>> answers = new ArrayList<>();

    FolderCheck(Objective objective, Path folder) {
        this.objective = objective;
        this.folder = folder;
        world = objective.world();
    }

    /** On a cluster with files of its own, refuses trials' folders there that the journal does not account for. */
    void requireInStep(int nextTrial) {
        world.remoteFiles().ifPresent(files -> {
            Path trials =
                    objective.folderOnRanks(folder).resolve(Trial.directory(0)).resolveSibling("");
            ResumeChecks.requireInStep(trials, files.list(trials), nextTrial);
        });
    }

    /** Launches the ranks, and refuses a folder that one cannot see: its trials' files would be stranded there. */
    void requireShared() throws InterruptedException {
        if (world.remoteFiles().isPresent()) {
            return;
        }
        if (world.jobs().size() <= 1) {
            world.start();
        } else {
            requireSeen(
                    Futures.await(world.submit(probe(), folder.toAbsolutePath().toString())), true);
            long deadline = System.nanoTime() + STRAGGLERS.toNanos();
            while (System.nanoTime() - deadline < 0
                    && world.jobs().stream().anyMatch(job -> job.state() == JobStatus.State.LAUNCHING)) {
                Thread.sleep(20);
            }
        }
        askNewMachines();
        for (CompletableFuture<Outcome> answer : List.copyOf(answers)) {
            requireSeen(Futures.await(answer), false);
        }
    }

    /** Asks the machines that have joined since, and throws if one of them has said no. It does not wait. */
    void watch() {
        if (world.remoteFiles().isEmpty()) {
            askNewMachines();
            answers.stream().filter(CompletableFuture::isDone).forEach(answer -> requireSeen(answer.join(), false));
            answers.removeIf(CompletableFuture::isDone);
        }
    }

    @Override
    public synchronized void close() {
        answers.forEach(answer -> answer.cancel(true));
    }

    private synchronized void askNewMachines() {
        List<Integer> members = world.members(objective.task().communicator().orElse(null));
        for (WorldStatus.Rank rank : world.status().ranks()) {
            if (!asked.contains(rank.host()) && members.contains(rank.rank())) {
                asked.add(rank.host());
                answers.add(world.submit(
                        probe().withRank(rank.rank()), folder.toAbsolutePath().toString()));
            }
        }
    }

    private TaskSpec probe() {
        return TaskSpec.of(SharedFolderProbe.NAME)
                .withCommunicator(objective.task().communicator().orElse(null));
    }

    /** @param mustAnswer if not, a machine that has been lost meanwhile is no reason to stop */
    private void requireSeen(Outcome answer, boolean mustAnswer) {
        if ((mustAnswer || answer instanceof Outcome.Success) && !Boolean.TRUE.equals(answer.get())) {
            throw new InvalidInputException("host " + answer.host() + " cannot see the sweep's folder "
                    + folder.toAbsolutePath() + "; move it to a shared file system");
        }
    }
}
