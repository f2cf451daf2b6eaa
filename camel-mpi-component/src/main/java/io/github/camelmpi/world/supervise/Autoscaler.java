package io.github.camelmpi.world.supervise;

import io.github.camelmpi.world.schedule.Backlog;
import io.github.camelmpi.world.schedule.JobReport.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides which slots need a job, and which jobs are no longer needed. */
final class Autoscaler {

    /** How long work must have outgrown the jobs before another is asked for. */
    private static final long SHORTFALL_NANOS = 1_000_000_000L;

    private final PoolPlan plan;
    private final List<JobSlot> slots;
    private final long idleTimeoutNanos;
    private boolean started;
    private long coveredAt = System.nanoTime();

    Autoscaler(PoolPlan plan, List<JobSlot> slots, long idleTimeoutNanos) {
        this.plan = plan;
        this.slots = slots;
        this.idleTimeoutNanos = idleTimeoutNanos;
    }

    /** @param starting whether a caller waits for ranks without having work for them */
    List<JobSlot> toFill(List<Backlog> backlogs, boolean starting) {
        started |= starting || !backlogs.isEmpty();
        if (plan.elastic()) {
            return nextBatchJob(backlogs, starting).stream().toList();
        }
        return slots.stream()
                .filter(slot -> slot.jobs.isEmpty() && slot.backoff.isDue() && (starting || fitsAny(slot, backlogs)))
                .toList();
    }

    /** The jobs that have been idle for too long, but for those that {@code minJobs} keeps. */
    List<JobSupervisor> toRelease(List<Backlog> backlogs, boolean starting) {
        List<JobSupervisor> idle = new ArrayList<>();
        long spare = activeSlots() - plan.minJobs();
        for (JobSlot slot : slots) {
            boolean busy = slot.jobs.stream().anyMatch(JobSupervisor::isBusy);
            for (JobSupervisor job : slot.jobs) {
                boolean wanted =
                        starting || backlogs.stream().anyMatch(job::suits) || (busy && job.stage() == Stage.QUEUED);
                if (job.idleNanos(wanted) >= idleTimeoutNanos
                        && idleTimeoutNanos > 0
                        && job.isActive()
                        && job.canRelaunch()
                        && spare-- > 0) {
                    idle.add(job);
                }
            }
        }
        return idle;
    }

    /** One request at a time, so that a batch system that refuses them is asked once. */
    private Optional<JobSlot> nextBatchJob(List<Backlog> backlogs, boolean starting) {
        long coming = slots.stream()
                .filter(slot -> slot.active().isPresent() && !slot.has(Stage.RUNNING))
                .mapToLong(slot -> slot.ranks.size())
                .sum();
        if (backlogs.stream().mapToLong(Backlog::ranksWanted).sum() <= coming) {
            coveredAt = System.nanoTime();
        }
        boolean unanswered = slots.stream()
                .flatMap(slot -> slot.active().stream())
                .anyMatch(job -> job.report().batchId() == null);
        if (unanswered || !slots.get(0).backoff.isDue()) {
            return Optional.empty();
        }
        boolean tooFew = activeSlots() < Math.max(started ? plan.minJobs() : 0, starting ? 1 : 0);
        boolean outgrown = System.nanoTime() - coveredAt >= SHORTFALL_NANOS;
        Optional<JobSlot> next = slots.stream()
                .filter(slot -> needsSuccessor(slot, backlogs))
                .findFirst()
                .or(() -> slots.stream()
                        .filter(slot -> slot.active().isEmpty())
                        .filter(slot -> tooFew
                                || backlogs.stream()
                                        .anyMatch(backlog ->
                                                backlog.fits(slot.ranks) && (outgrown || isUnserved(backlog))))
                        .findFirst());
        next.ifPresent(slot -> coveredAt = System.nanoTime());
        return next;
    }

    private boolean needsSuccessor(JobSlot slot, List<Backlog> backlogs) {
        return slot.active()
                .filter(job -> job.needsSuccessor(backlogs))
                .filter(job -> job.isBusy() || fitsAny(slot, backlogs) || activeSlots() <= plan.minJobs())
                .isPresent();
    }

    private boolean isUnserved(Backlog backlog) {
        return slots.stream()
                .noneMatch(slot -> backlog.fits(slot.ranks) && slot.active().isPresent());
    }

    private long activeSlots() {
        return slots.stream().filter(slot -> slot.active().isPresent()).count();
    }

    private static boolean fitsAny(JobSlot slot, List<Backlog> backlogs) {
        return backlogs.stream().anyMatch(backlog -> backlog.fits(slot.ranks));
    }
}
