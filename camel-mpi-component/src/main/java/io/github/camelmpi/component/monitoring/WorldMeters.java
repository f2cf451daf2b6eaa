package io.github.camelmpi.component.monitoring;

import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldControl;
import io.github.camelmpi.world.WorldStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.apache.camel.CamelContext;

/** A world's Micrometer meters. All but the timers read its status when they are scraped. */
record WorldMeters(MeterRegistry registry, Tags tags, World world) {

    /** Adds them to the application's registry, or else the global one. Returns what removes them again. */
    static Runnable register(CamelContext context, String name, World world) {
        MeterRegistry registry = Objects.requireNonNullElse(
                context.getRegistry().findSingleByType(MeterRegistry.class), Metrics.globalRegistry);
        Tags tags = Tags.of("camelContext", context.getName(), "component", name);
        WorldMeters own = new WorldMeters(registry, tags, world);
        List<Meter> meters = new CopyOnWriteArrayList<>(own.registerAll());
        Map<String, Map<Outcome.Status, Timer>> timers = new ConcurrentHashMap<>();
        WorldControl.TaskListener timing =
                (task, status, nanos) -> timers.computeIfAbsent(task, first -> new EnumMap<>(Outcome.Status.class))
                        .computeIfAbsent(status, first -> own.timer(task, status, meters))
                        .record(nanos, TimeUnit.NANOSECONDS);
        world.control().addListener(timing);
        return () -> {
            world.control().removeListener(timing);
            meters.forEach(registry::remove);
        };
    }

    private Timer timer(String task, Outcome.Status status, List<Meter> meters) {
        Timer timer = Timer.builder("camel.mpi.task.duration")
                .description("How long the last try of each task ran on its rank")
                .tags(tags.and("task", task, "status", status.label()))
                .register(registry);
        meters.add(timer);
        return timer;
    }

    private List<Meter> registerAll() {
        return List.of(
                gauge("ranks", "Ranks that are up", status -> status.ranks().size()),
                gauge("tasks.queued", "Tasks that wait for a rank", WorldStatus::queued),
                gauge("tasks.running", "Ranks that are running a task", WorldStatus::running),
                counter("tasks.completed", "Tasks that succeeded", WorldStatus::completed),
                counter("tasks.failed", "Tasks that failed", WorldStatus::failed),
                counter("restarts", "Launches that followed a death", WorldStatus::restarts));
    }

    private Meter gauge(String name, String description, ToDoubleFunction<WorldStatus> value) {
        return Gauge.builder("camel.mpi." + name, world, it -> value.applyAsDouble(it.status()))
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private Meter counter(String name, String description, ToDoubleFunction<WorldStatus> value) {
        return FunctionCounter.builder("camel.mpi." + name, world, it -> value.applyAsDouble(it.status()))
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
