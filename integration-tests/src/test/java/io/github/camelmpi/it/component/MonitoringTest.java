package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.it.component.Tasks.Gate;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {

    @TempDir
    Path folder;

    @Test
    void jmxAndMicrometerCountTheWorldsWork() throws Exception {
        Gate gate = new Gate(folder);
        MeterRegistry meters = new SimpleMeterRegistry();
        try (Routing camel = new Routing(new MpiComponent(Tasks.on(LauncherKind.EMBEDDED)))) {
            camel.context().getRegistry().bind("meters", meters);
            camel.start().request("mpi:scatter:square?failFast=false", List.of(1, 2, -1));
            camel.send("mpi:scatter:pass", Collections.nCopies(Tasks.RANKS + 4, gate.input()));
            gate.awaitArrivals(Tasks.RANKS);

            MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
            ObjectName name = new ObjectName("org.apache.camel:context="
                    + camel.context().getManagementName() + ",type=components,name=\"mpi\"");
            String[] attributes = {"WorldState", "Ranks", "Queued", "Running", "Completed", "Failed", "Restarts"};
            await().atMost(Routing.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(jmx.getAttributes(name, attributes).asList())
                                    .extracting("value")
                                    .containsExactly("RUNNING", 3, 4L, 3, 2L, 1L, 0));
            assertThat(meters.get("camel.mpi.task.duration")
                            .tags("task", "square", "status", "ok")
                            .timer()
                            .count())
                    .isEqualTo(2);
            assertThat(meters.get("camel.mpi.task.duration")
                            .tags("task", "square", "status", "failed")
                            .timer()
                            .totalTime(TimeUnit.NANOSECONDS))
                    .isPositive();
            assertThat(meters.getMeters().stream()
                            .filter(meter -> !(meter instanceof Timer))
                            .collect(Collectors.toMap(
                                    meter -> meter.getId().getName(),
                                    meter -> meter.measure().iterator().next().getValue())))
                    .isEqualTo(Map.of(
                            "camel.mpi.ranks", 3.0,
                            "camel.mpi.tasks.queued", 4.0,
                            "camel.mpi.tasks.running", 3.0,
                            "camel.mpi.tasks.completed", 2.0,
                            "camel.mpi.tasks.failed", 1.0,
                            "camel.mpi.restarts", 0.0));
            gate.open();
        }
        assertThat(meters.getMeters()).isEmpty();
    }

    @Test
    void aFailedLaunchStopsCamelFromStarting() {
        try (Routing camel = new Routing(new MpiComponent(needingAFile()))) {
            assertThatThrownBy(camel::start).hasStackTraceContaining("routes.yaml");
        }
    }

    @Test
    void byOptionAFailedLaunchOnlyTurnsHealthDownUntilItIsMended() throws Exception {
        MpiComponent component = new MpiComponent(needingAFile());
        component.setFailOnLaunchError(false);
        try (Routing camel = new Routing(component).start()) {
            assertThat(readiness(camel).getState()).isEqualTo(HealthCheck.State.DOWN);
            assertThat(readiness(camel).getMessage()).get().asString().contains("routes.yaml");
            assertThat(HealthCheckHelper.invokeLiveness(camel.context()))
                    .noneMatch(result -> result.getState() == HealthCheck.State.DOWN);
            assertThatThrownBy(() -> camel.request("mpi:submit:echo", 1)).isInstanceOf(WorldUnavailableException.class);

            try (InputStream routes = getClass().getResourceAsStream("/component/both-sides.yaml")) {
                Files.move(Files.write(folder.resolve("new"), routes.readAllBytes()), folder.resolve("routes.yaml"));
            }

            await().atMost(Routing.PATIENCE).until(() -> readiness(camel).getState() == HealthCheck.State.UP);
            assertThat(camel.request("mpi:submit:echo", 1)).isEqualTo(1);
        }
    }

    private WorldConfiguration needingAFile() {
        WorldConfiguration configuration = Tasks.on(LauncherKind.MPIRUN);
        configuration.setRanks(1);
        configuration.setTaskRoutes(folder.resolve("routes.yaml").toString());
        return configuration;
    }

    private static HealthCheck.Result readiness(Routing camel) {
        return HealthCheckHelper.invokeReadiness(camel.context(), "full").stream()
                .filter(result -> result.getCheck().getId().equals("mpi:mpi"))
                .findFirst()
                .orElseThrow();
    }
}
