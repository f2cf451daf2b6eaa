package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.launch.Reservation;
import io.github.camelmpi.world.launch.Reservation.Cause;
import io.github.camelmpi.world.schedule.Backlog;
import io.github.camelmpi.world.schedule.Blame;
import io.github.camelmpi.world.schedule.JobEnd;
import io.github.camelmpi.world.schedule.JobReport;
import io.github.camelmpi.world.schedule.JobReport.Stage;
import io.github.camelmpi.world.schedule.JobWorkers;
import io.github.camelmpi.world.schedule.Quarantine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a job running on one reservation: launches it when the machines are granted and again when it dies, runs its
 * quarantines beside it, and gives the machines back when it is done or gives up. The world's loop calls every method.
 */
final class JobSupervisor {

    private static final Logger LOG = LoggerFactory.getLogger(JobSupervisor.class);

    /** How long an orderly stop waits for a link that is down. */
    private static final long LAGGING_STOP_NANOS = 5_000_000_000L;

    private final RankRange ranks;
    private final JobContext context;
    private final Reservation reservation;
    private final RestartPolicy restartPolicy;
    private final long requestedAt = System.nanoTime();

    /** All that have not ended: the main job, and those of quarantines. */
    private final List<JobSession> sessions = new ArrayList<>();

    private Stage stage = Stage.QUEUED;
    private Reservation.Status status;
    private @Nullable Launcher launcher;
    private @Nullable WallTime wallTime;
    private @Nullable JobSession main;
    private List<String> machines = List.of();
    private @Nullable String problem;
    private boolean hasWorked;

    /** How the ranks last died, which the failed launches after it would otherwise hide. */
    private String lastDeath = "";

    /** Set once it has decided to end. */
    private Reservation.@Nullable Ended ending;

    /** When the relaunch delay is over, or when an orderly stop began. */
    private long dueAt;

    private long activeAt = System.nanoTime();
    private long answersAtLastLook;

    /** @param problem why the last try to get this job failed, if it did */
    JobSupervisor(RankRange ranks, Reservation reservation, JobContext context, @Nullable String problem) {
        this.ranks = ranks;
        this.reservation = reservation;
        this.context = context;
        this.problem = problem;
        status = reservation.status();
        restartPolicy = new RestartPolicy(context.settings().maxRestarts());
    }

    List<JobSession> sessions() {
        return sessions;
    }

    Stage stage() {
        return stage;
    }

    JobReport report() {
        String reason = status instanceof Reservation.Pending pending ? pending.reason() : problem;
        return new JobReport(ranks, stage, status.batchId(), reason);
    }

    /** Whether it takes tasks, now or once it is up. */
    boolean isActive() {
        return ending == null && stage != Stage.DRAINING;
    }

    /** How it ended, once all its processes have. */
    Optional<Reservation.Ended> ended() {
        return sessions.isEmpty() ? Optional.ofNullable(ending) : Optional.empty();
    }

    boolean isBusy() {
        return sessions.stream()
                .anyMatch(
                        session -> session.workers().filter(JobWorkers::isBusy).isPresent());
    }

    boolean hasWorked() {
        return hasWorked;
    }

    boolean canRelaunch() {
        return launcher == null || launcher.canRelaunch();
    }

    /** Empty until they are known. */
    List<String> machines() {
        return machines;
    }

    int recentDeaths() {
        return restartPolicy.recentDeaths(main == null ? 0 : main.ranNanos());
    }

    /** Whether it could start these tasks, now or once it is up. */
    boolean suits(Backlog backlog) {
        return backlog.fits(ranks)
                && workers().map(workers -> workers.hasTimeFor(backlog)).orElse(true);
    }

    /** How long it could take tasks when it was new; 0 until it is ready, and without a wall time. */
    long lifetimeNanos() {
        return wallTime == null ? 0 : wallTime.lifetimeNanos();
    }

    /** Whether its wall time is near, or already keeps workers from tasks that wait. */
    boolean needsSuccessor(List<Backlog> backlogs) {
        return wallTime != null
                && (wallTime.isTimeForSuccessor()
                        || (workers().filter(JobWorkers::hasIdleWorker).isPresent()
                                && backlogs.stream().anyMatch(backlog -> backlog.fits(ranks) && !suits(backlog))));
    }

    /** How long it has had nothing to do; {@code wanted} says that it has something now. */
    long idleNanos(boolean wanted) {
        long answers = workers().map(JobWorkers::answers).orElse(0L);
        boolean settled = stage == Stage.RUNNING || stage == Stage.QUEUED;
        if (wanted || !settled || sessions.size() > 1 || isBusy() || answers != answersAtLastLook) {
            answersAtLastLook = answers;
            activeAt = System.nanoTime();
        }
        return System.nanoTime() - activeAt;
    }

    /** Launches a job for the quarantine unless it has one, and tells whether it has one now. */
    boolean host(Quarantine quarantine, long now) {
        if (sessions.stream().anyMatch(session -> quarantine.equals(session.quarantine()))) {
            return true;
        }
        if (launcher == null || !isActive() || !ranks.contains(quarantine.ranks())) {
            return false;
        }
        JobSession session = new JobSession(launcher, quarantine.ranks(), quarantine, context, now, this::onEnded);
        sessions.add(session);
        session.launch(false);
        return true;
    }

    /** Does what is due. */
    void advance(long now) {
        status = reservation.status();
        if (ending != null) {
            finishStopping();
        } else if (status instanceof Reservation.Ended ended) {
            // Its sessions end by themselves, and only then is it known what they had finished.
            ending = ended;
        } else if (status instanceof Reservation.Granted granted) {
            advance(granted, now);
        }
    }

    private void advance(Reservation.Granted granted, long now) {
        if (launcher == null) {
            launcher = granted.launcher();
            machines = launcher.machinesOf(ranks);
            launchMain(launcher, Stage.LAUNCHING, now);
        } else if (main == null && stage == Stage.RELAUNCHING && System.nanoTime() - dueAt >= 0) {
            launchMain(launcher, Stage.RELAUNCHING, now);
        } else if (main != null
                && main.becameReady()
                && !main.isStopping()
                && (stage == Stage.LAUNCHING || stage == Stage.RELAUNCHING)) {
            onReady(main, granted);
        }
        granted.endsAt().ifPresent(this::watchWallTime);
        hasWorked |= workers().filter(JobWorkers::hasSucceeded).isPresent();
        for (JobSession session : sessions) {
            Quarantine quarantine = session.quarantine();
            if (quarantine != null && quarantine.isOver()) {
                session.stop();
            }
        }
        if (stage == Stage.DRAINING && !isBusy()) {
            stop(Cause.RELEASED, "it has drained");
        }
    }

    /** Ends running ranks and launches them again on the same machines. Their tasks begin again, and none is charged. */
    void relaunch() {
        if (main != null && stage == Stage.RUNNING && ending == null) {
            main.leave(new JobEnd.Revoked("the ranks were launched again on request"));
            main.stop();
            stage = Stage.RELAUNCHING;
            dueAt = System.nanoTime();
        }
    }

    /** Lets the running tasks finish, starts no others, and then ends. */
    void drain() {
        stage = Stage.DRAINING;
        for (JobSession session : sessions) {
            session.workers().ifPresentOrElse(JobWorkers::drain, session::stop);
        }
    }

    /** Ends the ranks in good order, and then gives the machines back. The first cause stands. */
    void stop(Cause cause, String reason) {
        if (ending == null) {
            ending = new Reservation.Ended(status.batchId(), cause, reason);
            dueAt = System.nanoTime();
            sessions.forEach(JobSession::stop);
            finishStopping();
        }
    }

    private void finishStopping() {
        boolean cutOff = System.nanoTime() - dueAt > LAGGING_STOP_NANOS
                && sessions.stream().anyMatch(JobSession::isLagging);
        if (ending != null && (sessions.isEmpty() || cutOff)) {
            reservation.release(ending.cause() == Cause.FAILED);
        }
    }

    private Optional<JobWorkers> workers() {
        return main == null ? Optional.empty() : main.workers();
    }

    private void launchMain(Launcher with, Stage as, long now) {
        stage = as;
        main = new JobSession(with, ranks, null, context, now, this::onEnded);
        sessions.add(main);
        main.launch(as == Stage.RELAUNCHING);
    }

    private void onReady(JobSession session, Reservation.Granted granted) {
        stage = Stage.RUNNING;
        problem = null;
        machines = machines.isEmpty() ? session.machines() : machines;
        if (ranks.size() == context.size() && granted.batchId() == null) {
            LOG.info("{} {} ready", ranks.size(), ranks.size() == 1 ? "rank is" : "ranks are");
        } else {
            LOG.info("The job of {} is ready on {}", ranks, String.join(", ", machines));
        }
    }

    /** Its life counts from when it can first take tasks. */
    private void watchWallTime(long endsAt) {
        if (wallTime == null && stage != Stage.RUNNING) {
            return;
        }
        long now = System.nanoTime();
        WallTime time = wallTime == null
                ? new WallTime(endsAt, endsAt - now, now - requestedAt)
                : new WallTime(endsAt, wallTime.lifetimeNanos(), wallTime.queuedNanos());

        wallTime = time;
        sessions.forEach(session ->
                session.workers().ifPresent(workers -> workers.limitTime(time.nanosLeft(), time.lifetimeNanos())));
        if (stage != Stage.DRAINING && time.isTimeToDrain()) {
            LOG.info("The job of {} drains, as its wall time is near", ranks);
            drain();
        }
    }

    private void onEnded(JobSession ended, JobEnd seen) {
        sessions.remove(ended);
        boolean wasMain = ended.equals(main);
        main = wasMain ? null : main;
        status = reservation.status();
        if (ended.isStopping()) {
            finishStopping();
            return;
        }
        JobEnd end = explain(seen);
        Blame blame = ended.leave(end);
        if (status instanceof Reservation.Ended over) {
            ending = ending == null ? over : ending;
        } else if (end instanceof JobEnd.Revoked) {
            stop(Cause.REVOKED, end.reason());
        } else if (!wasMain && ended.becameReady()) {
            LOG.warn("The suspected task has ended its own job: {}", headline(end));
        } else if (stage == Stage.LAUNCHING && !ended.becameReady()) {
            stop(Cause.FAILED, "the ranks could not be launched: " + end.reason());
        } else if (stage != Stage.DRAINING) {
            recover(ended, wasMain, end, blame);
        }
    }

    /** What has happened to the machines counts before what the launcher saw of it. */
    private JobEnd explain(JobEnd seen) {
        if (status instanceof Reservation.Ended over) {
            return over.cause() == Cause.FAILED
                    ? new JobEnd.Unexplained(over.reason())
                    : new JobEnd.Revoked(over.reason());
        }
        return wallTime != null && wallTime.nanosLeft() < 0 && !(seen instanceof JobEnd.Deliberate)
                ? new JobEnd.Revoked("job " + status.batchId() + " has reached its wall time")
                : seen;
    }

    private void recover(JobSession ended, boolean wasMain, JobEnd end, Blame blame) {
        boolean finishedWork = ended.workers().filter(JobWorkers::hasSucceeded).isPresent();
        OptionalLong delay = restartPolicy.afterDeath(blame, finishedWork, ended.ranNanos());
        if (ended.becameReady()) {
            lastDeath = headline(end);
        }
        if (!canRelaunch()) {
            stop(Cause.FAILED, "the ranks are gone, and this launcher cannot start them again: " + end.reason());
        } else if (!wasMain && main != null && main.becameReady() && delay.isPresent()) {
            LOG.warn("A suspected task runs among others, as no job could be launched for it: {}", end.reason());
        } else if (delay.isEmpty()) {
            stop(
                    Cause.FAILED,
                    (ranks.size() == context.size() ? "the world" : "the job") + " is broken, having used its "
                            + context.settings().maxRestarts()
                            + " restarts (maxRestarts): " + (ended.becameReady() ? "" : lastDeath + ", and then ")
                            + end.reason());
        } else if (wasMain) {
            LOG.warn("Launching {} again: {}", ranks.size() == context.size() ? "the ranks" : ranks, headline(end));
            stage = Stage.RELAUNCHING;
            problem = end.reason();
            dueAt = System.nanoTime() + delay.getAsLong();
        }
    }

    private static String headline(JobEnd end) {
        return end.reason().lines().findFirst().orElse("");
    }
}
