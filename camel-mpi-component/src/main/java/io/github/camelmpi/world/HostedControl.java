package io.github.camelmpi.world;

import io.github.camelmpi.support.RateMeter;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.world.schedule.Activity;
import io.github.camelmpi.world.supervise.WorldSupervisor;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The {@link WorldControl} of a {@link HostedWorld}: it runs each operation on the world's loop. */
final class HostedControl implements WorldControl {
    private final HostedWorld world;
    private final WorldSupervisor supervisor;
    private final StatusTracker tracker;
    private final TaskPreparer preparer;
    private final ApplicationListeners listeners;

    HostedControl(
            HostedWorld world,
            WorldSupervisor supervisor,
            StatusTracker tracker,
            TaskPreparer preparer,
            ApplicationListeners listeners) {
        this.world = world;
        this.supervisor = supervisor;
        this.tracker = tracker;
        this.preparer = preparer;
        this.listeners = listeners;
    }

    @Override
    public StatusSnapshot snapshot() {
        return world.onLoop(this::takeSnapshot);
    }

    private StatusSnapshot takeSnapshot() {
        WorldStatus status = tracker.status();
        Map<Integer, StatusSnapshot.Work> work = new HashMap<>();
        supervisor.activities().forEach(activity -> work.put(activity.rank(), describe(activity)));
        long running = work.values().stream()
                .mapToLong(StatusSnapshot.Work::id)
                .distinct()
                .count();
        double rate = supervisor.rate();
        return new StatusSnapshot(
                supervisor.hold().orElse(status.state().name().toLowerCase(Locale.ROOT)),
                status.completed(),
                status.failed(),
                running,
                status.queued(),
                rate,
                RateMeter.timeFor(running + status.queued(), rate),
                status.ranks().stream()
                        .map(rank -> new StatusSnapshot.Rank(rank.rank(), rank.host(), work.get(rank.rank())))
                        .toList(),
                tracker.jobs(),
                world.decoder.errors.commonest().stream()
                        .map(error -> new StatusSnapshot.ErrorCount(error.headline(), error.count()))
                        .toList());
    }

    private static StatusSnapshot.Work describe(Activity activity) {
        String trial = activity.definition().descriptor().variables().get(TrialVariables.NUMBER);
        String description =
                trial != null ? "trial " + trial : activity.index() >= 0 ? "element " + activity.index() : "";
        return new StatusSnapshot.Work(
                activity.id(),
                activity.definition().name(),
                activity.index(),
                activity.exchangeId(),
                description,
                Duration.ofNanos(activity.nanos()),
                activity.done(),
                activity.total());
    }

    @Override
    public int capacity(TaskSpec task) {
        TaskPreparer.Prepared prepared = preparer.onAnyRank(task);
        return world.onLoop(() -> supervisor.scheduler().capacity().of(prepared.definition(), prepared.queue()));
    }

    @Override
    public int cancel(@Nullable String task) {
        return world.onLoop(() -> supervisor.cancel(task));
    }

    @Override
    public boolean cancelTask(long id) {
        return world.onLoop(() -> supervisor.scheduler().cancelHeld(id));
    }

    @Override
    public void pause() {
        run(() -> supervisor.scheduler().setPaused(true));
    }

    @Override
    public void resume() {
        run(supervisor::resume);
    }

    @Override
    public CompletableFuture<Void> drain() {
        // The caller's actions must not run on the world's thread.
        return world.onLoop(supervisor::drain).whenCompleteAsync((drained, error) -> {});
    }

    @Override
    public void relaunch() {
        run(supervisor::relaunch);
    }

    @Override
    public void addListener(TaskListener listener) {
        listeners.add(listener);
    }

    @Override
    public void removeListener(TaskListener listener) {
        listeners.remove(listener);
    }

    private void run(Runnable operation) {
        world.onLoop(() -> {
            operation.run();
            return true;
        });
    }
}
