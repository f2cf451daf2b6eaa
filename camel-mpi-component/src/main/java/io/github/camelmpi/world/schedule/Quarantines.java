package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides where the suspects of a crash run next. Each further crash narrows them down, until one is left. */
final class Quarantines {

    /** Suspects that shared ranks, and the ranks that they had. */
    private record Cluster(RankRange ranks, List<ScheduledTask> tasks) {}

    /** Oldest first. */
    final List<Quarantine> open = new ArrayList<>();

    /**
     * Sets ranks aside for tasks that a lost job still held. Tasks on different ranks are split into two halves, which
     * run side by side.
     *
     * @param others the jobs that are left
     */
    void isolate(List<ScheduledTask> suspects, JobWorkers lost, List<JobWorkers> others) {
        List<Cluster> clusters = clusters(suspects);
        if (clusters.size() > 1) {
            int half = clusters.size() / 2;
            openForAll(clusters.subList(0, half));
            openForAll(clusters.subList(half, clusters.size()));
        } else if (!clusters.isEmpty()) {
            RankRange ranks = clusters.get(0).ranks();
            // A sole suspect that needs a whole job has no neighbours to harm.
            boolean alone = suspects.size() == 1 && lost.quarantine == null && ranks.equals(lost.ranks);
            elsewhere(suspects, others)
                    .or(() -> alone ? Optional.empty() : Optional.of(ranks))
                    .ifPresent(place -> open(new Quarantine(place, true), suspects));
        }
    }

    /** The task has finished. */
    void discharge(ScheduledTask task, Quarantine quarantine) {
        task.quarantine = null;
        quarantine.waiting.remove(task);
        quarantine.suspects.remove(task);
        if (quarantine.isOver()) {
            open.remove(quarantine);
        }
    }

    /** Ends a quarantine, and returns the tasks that were waiting in it, the newest first. */
    List<ScheduledTask> lift(Quarantine quarantine) {
        List<ScheduledTask> waiting = List.copyOf(quarantine.waiting.descendingSet());
        List.copyOf(quarantine.suspects).forEach(task -> discharge(task, quarantine));
        return waiting;
    }

    /** The tasks that wait in any of them. */
    List<ScheduledTask> waiting() {
        return open.stream().flatMap(quarantine -> quarantine.waiting.stream()).toList();
    }

    private void openForAll(List<Cluster> clusters) {
        RankRange ranks =
                clusters.get(0).ranks().span(clusters.get(clusters.size() - 1).ranks());
        open(
                new Quarantine(ranks, clusters.size() == 1),
                clusters.stream().flatMap(cluster -> cluster.tasks().stream()).toList());
    }

    private void open(Quarantine quarantine, List<ScheduledTask> suspects) {
        open.add(quarantine);
        quarantine.suspects.addAll(suspects);
        suspects.forEach(task -> task.quarantine = quarantine);
    }

    /** Ranks on another machine, for a task's last try: the fault may be that of the machine. */
    private static Optional<RankRange> elsewhere(List<ScheduledTask> suspects, List<JobWorkers> others) {
        ScheduledTask task = suspects.get(0);
        if (suspects.size() > 1 || task.crashes != task.definition.crashRetries()) {
            return Optional.empty();
        }
        String host = task.assigned().worker().host();
        return others.stream()
                .filter(job -> job.quarantine == null && job.fits(task))
                .filter(job -> task.definition.resources().isNone()
                        || (Placer.byMachine(job.workers).size() == 1 && Placer.capacity(task, List.of(job)) > 0))
                .filter(job ->
                        job.workers.stream().noneMatch(worker -> worker.host().equals(host)))
                .max(Comparator.comparingInt(job -> job.idle.cardinality()))
                .map(job -> RankRange.covering(task.queue.membersIn(job.ranks).stream()
                        .sorted(Comparator.comparing(rank -> !task.isGroup() && !job.idle.get(job.worker(rank).place)))
                        .limit(task.ranksNeeded())
                        .toList()));
    }

    private static List<Cluster> clusters(List<ScheduledTask> suspects) {
        List<ScheduledTask> sorted = new ArrayList<>(suspects);
        sorted.sort(Comparator.comparingInt(task -> task.assigned().ranks().first()));
        List<Cluster> clusters = new ArrayList<>();
        for (ScheduledTask task : sorted) {
            RankRange ranks = task.assigned().ranks();
            int last = clusters.size() - 1;
            if (last >= 0 && clusters.get(last).ranks().overlaps(ranks)) {
                Cluster shared = clusters.get(last);
                shared.tasks().add(task);
                clusters.set(last, new Cluster(shared.ranks().span(ranks), shared.tasks()));
            } else {
                clusters.add(new Cluster(ranks, new ArrayList<>(List.of(task))));
            }
        }
        return clusters;
    }
}
