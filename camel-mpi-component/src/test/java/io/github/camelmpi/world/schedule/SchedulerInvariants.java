package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.ResourceGrant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What must hold between any two calls to the scheduler. */
record SchedulerInvariants(SimulatedWorld world) {

    void check() {
        List<Long> waiting = checkQueues();
        Set<ScheduledTask> held = new HashSet<>();
        Map<WorkerId, Long> running = new HashMap<>();
        long prefetched = 0;
        List<JobWorkers> jobs = world.scheduler.dispatcher.jobs;
        assertThat(jobs)
                .map(job -> job.number)
                .isEqualTo(world.jobs.stream().map(job -> job.number).toList());
        for (JobWorkers job : jobs) {
            for (Worker worker : job.workers) {
                checkWorker(worker, (SimulatedJob) job.link);
                held.addAll(worker.tasks);
                worker.tasks.stream().findFirst().ifPresent(first -> running.put(worker.id(), first.id));
                prefetched += Math.max(0, worker.size() - 1);
            }
        }
        checkDevices(held);
        List<Long> unfinished =
                Stream.concat(waiting.stream(), ids(held).stream()).toList();
        assertThat(new HashSet<>(unfinished).size())
                .as("each unfinished task is in one place")
                .isEqualTo(unfinished.size());
        assertThat(unfinished.size() + world.completions.size())
                .as("no task is lost")
                .isEqualTo(world.micros.size());
        for (ReadyQueue queue : world.queues) {
            assertThat(queue.runningGroups)
                    .isEqualTo(held.stream()
                            .filter(task -> task.isGroup() && task.queue == queue)
                            .count());
        }

        assertThat(world.running).as("the events tell what runs").isEqualTo(running);
        assertThat(running.keySet())
                .as("one worker at a time has a rank's number")
                .map(WorkerId::rank)
                .doesNotHaveDuplicates();
        assertThat(world.counters.busyWorkers()).isEqualTo(running.size());
        assertThat(world.counters.unfinished()).isEqualTo(unfinished.size());
        assertThat(world.counters.queued()).isEqualTo(waiting.size() + prefetched);
    }

    private static void checkDevices(Set<ScheduledTask> held) {
        Map<String, Integer> thousandths = new HashMap<>();
        for (ScheduledTask task : held) {
            TaskResources asked = task.definition.resources();
            for (ResourceGrant.Slot slot :
                    asked.needsDevices() ? task.assigned().group().slots : List.<ResourceGrant.Slot>of()) {
                assertThat(slot.devices()).hasSize(asked.devices());
                slot.devices()
                        .forEach(device -> thousandths.merge(
                                slot.host() + " " + device, Math.min(1000, asked.deviceShare()), Integer::sum));
            }
        }
        assertThat(thousandths.values()).as("no device is given away twice").allMatch(used -> used <= 1000);
    }

    /** Returns the ids of the tasks that wait on the host. */
    private List<Long> checkQueues() {
        List<ScheduledTask> waiting = new ArrayList<>();
        for (ReadyQueue queue : world.queues) {
            List<ScheduledTask> records = queue.records();
            assertThat(queue.size())
                    .isEqualTo(records.stream().mapToInt(task -> task.count).sum());
            assertThat(records.isEmpty() || world.scheduler.dispatcher.queues.contains(queue))
                    .as("a queue with tasks gets turns")
                    .isTrue();
            records.stream()
                    .filter(task -> !(task.state instanceof TaskState.Finished))
                    .forEach(waiting::add);
        }
        waiting.addAll(world.scheduler.dispatcher.quarantines.waiting());
        assertThat(waiting).allMatch(task -> task.state instanceof TaskState.Queued);
        return ids(waiting);
    }

    private static void checkWorker(Worker worker, SimulatedJob real) {
        List<Long> ids = ids(worker.tasks);
        assertThat(worker.size()).isEqualTo(ids.size());
        assertThat(worker.job.idle.get(worker.place)).isEqualTo(ids.isEmpty());
        List<Long> onTheRank = real.queues.get(worker.rank - real.ranks.first()).stream()
                .map(Assignment::id)
                .toList();
        assertThat(ids.stream().filter(Set.copyOf(onTheRank)::contains).toList())
                .as("the host knows all that a rank holds, in order")
                .isEqualTo(onTheRank);
        for (ScheduledTask task : worker.tasks) {
            GroupAttempt group = task.assigned().group();
            List<Worker> members = group == null ? List.of(task.assigned().worker()) : group.members;
            assertThat(members.contains(worker) && members.size() == task.ranksNeeded())
                    .isTrue();
            assertThat(members.stream().allMatch(member -> member.job == worker.job && member.tasks.contains(task)))
                    .as("a group is whole, and in one job")
                    .isTrue();
            assertThat(task.queue.ranks.get(worker.rank))
                    .as("a task stays on its queue's ranks")
                    .isTrue();
            assertThat(task.quarantine)
                    .as("a suspect shares its job only with others of its quarantine")
                    .isSameAs(real.quarantine);
            boolean exclusive = task.isGroup() || task.isolated || task.definition.atMostOnce();
            assertThat(exclusive && ids.size() > 1)
                    .as("an exclusive task shares its worker")
                    .isFalse();
        }
    }

    private static List<Long> ids(Collection<ScheduledTask> records) {
        return records.stream()
                .flatMap(task -> LongStream.range(task.id, task.id + task.count).boxed())
                .toList();
    }
}
