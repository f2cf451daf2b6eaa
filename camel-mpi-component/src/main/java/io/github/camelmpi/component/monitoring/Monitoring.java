package io.github.camelmpi.component.monitoring;

import io.github.camelmpi.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheckRegistry;

/** Shows a world to Camel's health registry and to Micrometer, where the application has them. */
public final class Monitoring {

    private static final String MICROMETER = "io/micrometer/core/instrument/MeterRegistry.class";

    private Monitoring() {}

    /** Returns what ends it. The health check calls {@code relaunch}, which must not block, if the world is broken. */
    public static Runnable start(
            CamelContext context, String name, World world, boolean withHealth, Supplier<Future<?>> relaunch) {
        List<Runnable> removals = new ArrayList<>();
        // The repository for producers' checks is off by default, and a broken world should show without a switch.
        HealthCheckRegistry health = HealthCheckRegistry.get(context);
        if (withHealth && health != null) {
            WorldHealthCheck check = new WorldHealthCheck(name, world, relaunch);
            health.register(check);
            removals.add(() -> health.unregister(check));
        }
        if (Monitoring.class.getClassLoader().getResource(MICROMETER) != null) {
            removals.add(WorldMeters.register(context, name, world));
        }
        return () -> removals.forEach(Runnable::run);
    }
}
