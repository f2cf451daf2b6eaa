package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.OutcomeUnknownException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.it.component.Tasks.Gate;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LifeCycleTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"EMBEDDED", "MPIRUN"})
    void stoppingWaitsForOpenExchangesAndThenEndsTheComponentsOwnWorld(LauncherKind launcher) throws Exception {
        Gate gate = new Gate(folder);
        MpiComponent component = new MpiComponent(Tasks.on(launcher));
        try (Routing camel = new Routing(component).start()) {
            World world = component.world();
            CompletableFuture<Exchange> reply = camel.send("mpi:submit:pass", gate.input());
            gate.awaitArrivals(1);

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(camel::close);
            await().atMost(Routing.PATIENCE).until(component::isStopping);
            gate.open();

            assertThat(Routing.await(reply).getMessage().getBody()).isEqualTo("passed");
            assertThat(stopped).succeedsWithin(Routing.PATIENCE);
            assertThat(world.status().state()).isEqualTo(WorldStatus.State.CLOSED);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EMBEDDED", "MPIRUN"})
    void afterTheShutdownTimeoutEveryExchangeFailsAndASharedWorldGoesOn(LauncherKind launcher) throws Exception {
        Gate gate = new Gate(folder);
        try (World world = World.create(Tasks.on(launcher))) {
            Routing camel = new Routing(new MpiComponent(world))
                    .add(r -> r.from("direct:in").to("mpi:submit:pass"))
                    .start();
            camel.context().getShutdownStrategy().setTimeout(1);
            List<CompletableFuture<Exchange>> replies = new ArrayList<>();
            replies.add(camel.send("direct:in", gate.input()));
            replies.add(camel.send("mpi:scatter:pass", Collections.nCopies(9, gate.input())));
            gate.awaitArrivals(Tasks.RANKS);
            replies.add(camel.send("mpi:all:pass", gate.input()));

            camel.close();

            for (CompletableFuture<Exchange> reply : replies) {
                assertThat(reply).isDone();
                assertThat(reply.get().getException()).isInstanceOf(WorldUnavailableException.class);
            }
            assertThat(Routing.await(camel.send("mpi:all:pass", 1)).getException())
                    .hasMessageContaining("has stopped");
            assertThat(world.all(TaskSpec.of("whoAmI"), "x").await()).containsExactly(0, 1, 2);
        }
    }

    @Test
    void aLazyWorldIsLaunchedByItsFirstTask() throws Exception {
        MpiComponent component = new MpiComponent(Tasks.on(LauncherKind.EMBEDDED));
        component.setLazyLaunch(true);
        try (Routing camel = new Routing(component)
                .add(r -> r.from("direct:in").to("mpi:submit:square"))
                .start()) {
            assertThat(component.world().status().state()).isEqualTo(WorldStatus.State.IDLE);

            assertThat(camel.request("direct:in", 3)).isEqualTo(9L);
        }
    }

    @Test
    void theEndpointSaysWhatBecomesOfATaskWhoseRankDies() throws Exception {
        try (Routing camel = new Routing(onRealRanks(1)).start()) {
            assertThat(camel.request("mpi:submit:die", 2)).isEqualTo(2);
            assertThat(camel.request("mpi:all:die?replay=true", 2)).isEqualTo(List.of(2));
            assertThatThrownBy(() -> camel.request("mpi:submit:die?retries=0", 2))
                    .isInstanceOf(RankLostException.class);
            assertThatThrownBy(() -> camel.request("mpi:submit:die?atMostOnce=true", 2))
                    .isInstanceOf(OutcomeUnknownException.class);
        }
    }

    @Test
    void twoWorldsInAContextThatIsRestartedLeaveNoThreadOrProcess() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<ProcessHandle> earlierProcesses =
                ProcessHandle.current().descendants().toList();
        CamelContext context = new DefaultCamelContext();
        Map<String, MpiComponent> components = Map.of("mpi", onRealRanks(2), "gpu", onRealRanks(1));
        context.addRoutes(new ConfigurationTest.Named());
        RouteBuilder.addRoutes(
                context, r -> r.from("direct:in").to("mpi:all:whoAmI").to("gpu:scatter:twice"));

        List<ProcessHandle> processes = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            // A context forgets its components when it stops.
            components.forEach(context::addComponent);
            context.start();
            try (ProducerTemplate template = context.createProducerTemplate()) {
                assertThat(template.requestBody("direct:in", "x")).isEqualTo(List.of("00", "11"));
                ProcessHandle.current()
                        .descendants()
                        .filter(it -> !earlierProcesses.contains(it))
                        .forEach(processes::add);
            } finally {
                context.stop();
            }
        }

        assertThat(processes).hasSizeGreaterThanOrEqualTo(6).noneMatch(ProcessHandle::isAlive);
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> !before.contains(thread) && !isNotOurs(thread))
                        .isEmpty());
    }

    private static MpiComponent onRealRanks(int ranks) {
        WorldConfiguration configuration = Tasks.on(LauncherKind.MPIRUN);
        configuration.setRanks(ranks);
        return new MpiComponent(configuration);
    }

    /** Camel itself leaves a ShutdownTask thread after a second stop, with or without this component. */
    private static boolean isNotOurs(Thread thread) {
        return Stream.of("process reaper", "ForkJoinPool.commonPool", "CompletableFutureDelayScheduler", "ShutdownTask")
                .anyMatch(thread.getName()::contains);
    }
}
