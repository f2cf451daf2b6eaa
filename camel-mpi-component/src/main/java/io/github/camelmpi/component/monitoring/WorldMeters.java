package io.github.camelmpi.component.monitoring;

import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.apache.camel.CamelContext;

/** A world's Micrometer meters. They read its status when they are scraped, and cost a task nothing. */
record WorldMeters(MeterRegistry registry, Tags tags, World world) {

    /** Adds them to the application's registry, or else the global one. Returns what removes them again. */
    static Runnable register(CamelContext context, String name, World world) {
        MeterRegistry registry = Objects.requireNonNullElse(
                context.getRegistry().findSingleByType(MeterRegistry.class), Metrics.globalRegistry);
        Tags tags = Tags.of("camelContext", context.getName(), "component", name);
        List<Meter> meters = new WorldMeters(registry, tags, world).registerAll();
        return () -> meters.forEach(registry::remove);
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
