package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.JobEnd;
import io.github.camelmpi.world.schedule.TaskCounters;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one job available: launches it when work waits, ends it when idle, launches it again when it dies, and gives up
 * when that does not help. Each launch has a new job number. The world's loop calls every method.
 */
final class JobSupervisor {

    private static final Logger LOG = LoggerFactory.getLogger(JobSupervisor.class);

    /** How long work fails at once after it has given up, before work may try a launch again. */
    private static final long BROKEN_NANOS = 10_000_000_000L;

    private enum State {
        IDLE,
        LAUNCHING,
        RUNNING,
        RELAUNCHING,
        BROKEN,
        CLOSED
    }

    private final JobContext context;
    private final Launcher launcher;
    private final TaskCounters counters;
    private final Consumer<String> whenBroken;
    private final RestartPolicy restartPolicy;

    private State state = State.IDLE;
    private @Nullable JobSession session;
    private @Nullable String problem;

    /** How the ranks last died, which the failed launches after it would otherwise hide. */
    private String lastDeath = "";

    private int launches;
    private long completedAtLaunch;
    private long finishedAtLastLook;

    /** When the state's wait is over: the relaunch delay, the broken pause or the idle timeout. */
    private long dueAt;

    JobSupervisor(JobContext context, TaskCounters counters, Consumer<String> whenBroken) {
        this.context = context;
        this.counters = counters;
        this.whenBroken = whenBroken;
        launcher = context.launcher();
        restartPolicy = new RestartPolicy(context.settings().maxRestarts());
    }

    boolean isRunning() {
        return state == State.RUNNING;
    }

    boolean isBroken() {
        return state == State.BROKEN;
    }

    boolean hasNoRanks() {
        return session == null;
    }

    /** Why it is broken or relaunching. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Passes the ranks' frames on, and tells whether any bytes came. */
    boolean receive(long now) {
        return session != null && session.receive(now);
    }

    /** Sends the frames that wait, and tells whether any bytes went. */
    boolean transmit() {
        return session != null && session.transmit();
    }

    void broadcast(Frame frame) {
        if (session != null && !session.isStopping()) {
            session.broadcast(frame);
        }
    }

    /** If it is broken, the next work tries a launch at once. */
    void endPause() {
        if (state == State.BROKEN) {
            dueAt = System.nanoTime();
        }
    }

    /**
     * Launches or ends the ranks if that is due, and tells whether its state has changed.
     *
     * @param wanted whether anything waits for ranks
     * @param now the scheduler's time
     */
    boolean advance(boolean wanted, long now) {
        State before = state;
        boolean due = System.nanoTime() - dueAt >= 0;
        if (session == null) {
            if (state == State.RELAUNCHING && due) {
                launch(State.RELAUNCHING, now);
            } else if (state == State.IDLE && wanted) {
                launch(State.LAUNCHING, now);
            } else if (state == State.BROKEN && wanted && due && launcher.canRelaunch()) {
                restartPolicy.reset();
                launch(State.LAUNCHING, now);
            }
        } else if (state == State.RUNNING) {
            stopIfIdle(session, wanted, due);
        } else if (session.becameReady() && !session.isStopping()) {
            LOG.info("{} {} ready", launcher.size(), launcher.size() == 1 ? "rank is" : "ranks are");
            state = State.RUNNING;
            problem = null;
            dueAt = System.nanoTime() + context.settings().idleTimeoutNanos();
        }
        return state != before;
    }

    /** Ends the ranks in good order, for good. Tells whether this was the first call. */
    boolean close() {
        if (state == State.CLOSED) {
            return false;
        }
        state = State.CLOSED;
        context.events().closed(problem);
        if (session != null) {
            session.stop();
        }
        return true;
    }

    /** Ends the ranks by force, for good. */
    void abort(String why) {
        problem = why;
        state = State.CLOSED;
        context.events().closed(why);
        if (session != null) {
            session.kill();
        }
    }

    private void launch(State as, long now) {
        state = as;
        completedAtLaunch = counters.completed();
        context.events().jobLaunching(++launches, as == State.RELAUNCHING);
        session = new JobSession(launches, context, now, this::onEnded);
        session.launch();
    }

    private void stopIfIdle(JobSession running, boolean wanted, boolean due) {
        long timeout = context.settings().idleTimeoutNanos();
        if (timeout == 0 || !launcher.canRelaunch()) {
            return;
        }
        long finished = counters.completed() + counters.failed();
        if (wanted || finished != finishedAtLastLook) {
            finishedAtLastLook = finished;
            dueAt = System.nanoTime() + timeout;
        } else if (due) {
            LOG.info("The world is idle, and ends its ranks until the next task");
            state = State.IDLE;
            running.stop();
        }
    }

    private void onEnded(JobSession ended, JobEnd end) {
        session = null;
        if (ended.isStopping()) {
            return;
        }
        if (state == State.LAUNCHING && !ended.becameReady()) {
            giveUp("the ranks could not be launched: " + end.reason());
        } else {
            recover(ended, end);
        }
    }

    private void recover(JobSession ended, JobEnd end) {
        boolean finishedWork = counters.completed() > completedAtLaunch;
        boolean dueToTasks = context.scheduler().removeJob(launches, end);
        OptionalLong delay = restartPolicy.afterDeath(dueToTasks, finishedWork, ended.ranNanos());
        String headline = end.reason().lines().findFirst().orElse("");
        if (ended.becameReady()) {
            lastDeath = headline;
        }
        if (!launcher.canRelaunch()) {
            giveUp("the ranks are gone, and this launcher cannot start them again: " + end.reason());
        } else if (delay.isEmpty()) {
            giveUp("the world is broken, having used its " + context.settings().maxRestarts()
                    + " restarts (maxRestarts): " + (ended.becameReady() ? "" : lastDeath + ", and then ")
                    + end.reason());
        } else {
            LOG.warn("Launching the ranks again: {}", headline);
            state = State.RELAUNCHING;
            problem = end.reason();
            dueAt = System.nanoTime() + delay.getAsLong();
            context.events().restartPending(end.reason());
        }
    }

    private void giveUp(String why) {
        state = State.BROKEN;
        problem = why;
        dueAt = System.nanoTime() + BROKEN_NANOS;
        context.events().broken(why);
        whenBroken.accept(why);
    }
}
