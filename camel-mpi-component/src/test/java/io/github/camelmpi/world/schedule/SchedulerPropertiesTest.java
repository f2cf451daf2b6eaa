package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Drives the scheduler through random joins, losses, cancellations and results. All times are simulated. */
class SchedulerPropertiesTest {

    private static final TaskSpec TASK = TaskSpec.of("task");

    @Property(seed = "6", tries = 200)
    void everyTaskEndsExactlyOnceWhateverHappens(@ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int size) {
        RandomRun run = new RandomRun(new Random(seed), size);
        SimulatedWorld world = run.world;
        world.check = new SchedulerInvariants(world)::check;
        for (int round = 0; round < 200; round++) {
            run.act();
            world.check.run();
        }
        run.slots.forEach(world::join);
        world.runToTheEnd();

        assertThat(world.completions).hasSize(world.micros.size());
        world.completions.forEach((task, completion) -> {
            ScheduledTask record = run.records.get(task);
            List<WorkerId> starts = world.starts.getOrDefault(task, List.of());
            assertThat(starts).allMatch(worker -> record.queue.ranks.get(worker.rank()));
            assertThat(starts.size() > 1 && record.definition.atMostOnce()).isFalse();
            if (completion instanceof Completion.Answer answer) {
                assertThat(SimulatedWorld.taskOf(answer.result().value())).isEqualTo(task);
                assertThat(starts).map(WorkerId::rank).contains(answer.rank());
            }
        });
    }

    @Property(seed = "7", tries = 200)
    void onlyTheTasksThatKillTheirRanksFail(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 16) int size,
            @ForAll @IntRange(min = 1, max = 3) int jobs,
            @ForAll boolean launcherNamesRanks,
            @ForAll boolean batched) {
        Random random = new Random(seed);
        SimulatedWorld world = new SimulatedWorld(size, jobs);
        world.launcherNamesRanks = launcherNamesRanks;
        SchedulerTest.add(world, batched, durations(random, 200));
        random.ints(3, 0, 200).forEach(world.deadly::add);
        world.runToTheEnd();

        assertThat(IntStream.range(0, 200)
                        .filter(task -> world.completions.get(task) instanceof Completion.Aborted aborted
                                && aborted.error() instanceof RankLostException))
                .containsExactlyInAnyOrderElementsOf(world.deadly);
        assertThat(world.counters.completed()).isEqualTo(200 - world.deadly.size());
        if (launcherNamesRanks) {
            assertThat(world.blames).doesNotContain(Blame.JOB).hasSizeLessThanOrEqualTo(3 * world.deadly.size());
            assertThat(world.interrupted)
                    .filteredOn(held -> !world.deadly.containsAll(held))
                    .as("deaths that took healthy work down")
                    .hasSizeLessThanOrEqualTo(world.deadly.size());
        }
    }

    private static long[] durations(Random random, int count) {
        return random.doubles(count)
                .mapToLong(share -> 1 + (long) Math.pow(10, 4.5 * share))
                .toArray();
    }

    /** A world to which one random thing happens at a time. */
    private static final class RandomRun {

        final SimulatedWorld world;

        /** For each task, the record that it was submitted in. */
        final List<ScheduledTask> records = new ArrayList<>();

        private final List<ScheduledTask> cancellable = new ArrayList<>();
        private final Random random;
        final List<RankRange> slots;
        private final int size;
        private final ReadyQueue some;
        private final ReadyQueue pairs;
        private final ReadyQueue allRanks;
        private final ReadyQueue large;
        private final ReadyQueue sharing;

        RandomRun(Random random, int size) {
            this.random = random;
            this.size = size;
            world = new SimulatedWorld(size, 3);
            slots = world.jobs.stream().map(job -> job.ranks).toList();
            some = new ReadyQueue(List.of(size - 1, 0, size));
            pairs = new ReadyQueue(world.queue.members());
            allRanks = new ReadyQueue(world.queue.members());
            large = world.newQueue();
            sharing = world.newQueue();
        }

        void act() {
            switch (random.nextInt(12)) {
                case 0, 1, 2, 3, 4 -> submit();
                case 5 -> changeJobs();
                case 6 -> cancel();
                default -> world.run(1 + random.nextInt(3));
            }
        }

        private void submit() {
            long micros = durations(random, 1)[0];
            TaskSpec retried = TASK.withFailureRetries(random.nextInt(3));
            ReadyQueue either = random.nextBoolean() ? some : world.queue;
            ScheduledTask record = switch (random.nextInt(11)) {
                case 4 ->
                    world.add(retried.withCpusPerTask(2).withGpusPerTask(2).withPriority(1), large, micros);
                case 5 -> world.add(retried.withCpusPerTask(1).withGpusPerTask(0.5), sharing, micros);
                case 6 -> world.add(retried.withDeadline(Duration.ofMillis(1 + random.nextInt(20))), either, micros);
                case 0 -> world.addOnAllRanks(retried.withReplay(random.nextBoolean()), allRanks, size, micros);
                case 1 -> world.add(retried.withRanksPerTask(2), pairs, micros);
                case 2 -> world.add(TASK.withAtMostOnce(true), some, micros);
                case 3 -> world.addBatch(retried, either, durations(random, 2 + random.nextInt(20)));
                default -> world.add(retried, either, micros);
            };
            if (record.count == 1) {
                cancellable.add(record);
            }
            records.addAll(Collections.nCopies(record.count, record));
            if (random.nextInt(8) == 0) {
                world.timingOut.add(records.size() - 1);
            }
        }

        private void cancel() {
            if (random.nextInt(30) == 0) {
                world.scheduler.cancelAll(null);
            } else if (random.nextInt(3) == 0) {
                world.scheduler.cancel(random.nextBoolean() ? some : pairs);
            } else if (!cancellable.isEmpty()) {
                world.scheduler.cancel(cancellable.get(Math.max(0, cancellable.size() - 1 - random.nextInt(8))));
            }
        }

        private void changeJobs() {
            if (world.jobs.isEmpty() || (world.jobs.size() < 5 && random.nextBoolean())) {
                world.join(slots.get(random.nextInt(slots.size())));
                return;
            }
            SimulatedJob job = world.jobs.get(random.nextInt(world.jobs.size()));
            int rank = random.nextInt(job.queues.size());
            switch (random.nextInt(5)) {
                case 0 -> world.drain(job);
                case 3 -> world.lose(job, new JobEnd.Revoked(""));
                case 1 -> world.lose(job, new JobEnd.RankDied(job.id(rank).rank(), ""));
                case 2 -> world.lose(job, new JobEnd.Unexplained(""));
                default -> {
                    job.deliverReplies();
                    job.running(rank).ifPresent(id -> world.scheduler.onStuck(job.id(rank), id));
                    world.check.run();
                    world.lose(job, new JobEnd.Deliberate(""));
                }
            }
        }
    }
}
