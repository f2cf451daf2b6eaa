package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.schedule.JobReport;
import io.github.camelmpi.world.schedule.JobReport.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One range of the world's ranks, and the jobs that have those numbers: the present one, and any that it succeeds. */
final class JobSlot {

    final RankRange ranks;

    /** Slots that draw on one batch system share it. */
    final Backoff backoff;

    /** Oldest first. */
    final List<JobSupervisor> jobs = new ArrayList<>();

    /** The job that has yet to become ready, and the one that has yet to finish a task. */
    private @Nullable JobSupervisor unready;

    private @Nullable JobSupervisor unproven;

    JobSlot(RankRange ranks, Backoff backoff) {
        this.ranks = ranks;
        this.backoff = backoff;
    }

    void add(JobSupervisor job) {
        jobs.add(job);
        unready = job;
        unproven = job;
    }

    /** The newest job, if it takes tasks or is going to. */
    Optional<JobSupervisor> active() {
        return jobs.isEmpty()
                ? Optional.empty()
                : Optional.of(jobs.get(jobs.size() - 1)).filter(JobSupervisor::isActive);
    }

    boolean has(Stage stage) {
        return jobs.stream().anyMatch(job -> job.isActive() && job.stage() == stage);
    }

    /** Whether work has reason to wait for it. A try after it has given up is no reason, until that is accepted. */
    boolean isPromising() {
        return !backoff.hasGivenUp()
                || jobs.stream()
                        .anyMatch(job -> job.isActive()
                                && (!job.equals(unready) || job.report().batchId() != null));
    }

    /** Advances its jobs, and returns those that have ended. */
    List<JobSupervisor> advance(long now) {
        jobs.forEach(job -> job.advance(now));
        if (unready != null && unready.stage() == Stage.RUNNING) {
            jobs.subList(0, jobs.indexOf(unready)).forEach(JobSupervisor::drain);
            unready = null;
            backoff.recovered();
        }
        if (unproven != null && unproven.hasWorked()) {
            unproven = null;
            backoff.forget();
        }
        List<JobSupervisor> ended =
                jobs.stream().filter(job -> job.ended().isPresent()).toList();
        jobs.removeAll(ended);
        unready = ended.stream().anyMatch(job -> job.equals(unready)) ? null : unready;
        return ended;
    }

    List<JobReport> reports() {
        List<JobReport> reports = jobs.stream()
                .filter(job -> job.isActive() || job.stage() == Stage.DRAINING)
                .map(JobSupervisor::report)
                .toList();
        Stage without = backoff.hasGivenUp() ? Stage.FAILED : Stage.IDLE;
        return reports.isEmpty() ? List.of(new JobReport(ranks, without, null, backoff.problem())) : reports;
    }
}
