package io.github.camelmpi.it.component;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.it.component.Tasks.Gate;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on threads and on real MPI: one world for each, and a fresh context on it for every test. */
@ParameterizedClass
@EnumSource(
        value = LauncherKind.class,
        names = {"EMBEDDED", "MPIRUN"})
abstract class OnBothLaunchers {

    static World world;

    @Parameter
    LauncherKind launcher;

    Routing camel;
    Gate gate;

    @BeforeParameterizedClassInvocation
    static void launch(LauncherKind launcher) {
        WorldConfiguration configuration = Tasks.on(launcher);
        configuration.getCommunicators().put("pair", "1-2");
        world = World.create(configuration);
    }

    @AfterParameterizedClassInvocation
    static void endWorld() {
        world.close();
    }

    @BeforeEach
    void startCamel(@TempDir Path folder) {
        gate = new Gate(folder);
        camel = new Routing(new MpiComponent(world)).start();
        camel.context().getShutdownStrategy().setTimeout(1);
    }

    @AfterEach
    void stopCamel() {
        camel.close();
        // A task that is being cancelled still writes into the gate's folder, which is about to be removed.
        world.control().cancel(null);
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Routing.PATIENCE)
                .until(() -> world.status().running() == 0);
    }
}
