package io.github.camelmpi.component.monitoring;

import io.github.camelmpi.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheckRegistry;

/** Shows a world to Camel's health registry and to Micrometer, where the application has them. */
public final class Monitoring implements AutoCloseable {

    private final List<Runnable> removals = new ArrayList<>();

    private Monitoring() {}

    /** The health check calls {@code relaunch}, which must not block, when it finds the world broken. */
    public static Monitoring start(
            CamelContext context, String name, World world, boolean withHealth, Supplier<Future<?>> relaunch) {
        Monitoring monitoring = new Monitoring();
        // The repository for producers' checks is off by default, and a broken world should show without a switch.
        HealthCheckRegistry health = HealthCheckRegistry.get(context);
        if (withHealth && health != null) {
            WorldHealthCheck check = new WorldHealthCheck(name, world, relaunch);
            health.register(check);
            monitoring.removals.add(() -> health.unregister(check));
        }
        if (hasMicrometer()) {
            monitoring.removals.add(WorldMeters.register(context, name, world));
        }
        return monitoring;
    }

    private static boolean hasMicrometer() {
        try {
            Class.forName("io.micrometer.core.instrument.MeterRegistry", false, Monitoring.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    @Override
    public void close() {
        removals.forEach(Runnable::run);
        removals.clear();
    }
}
