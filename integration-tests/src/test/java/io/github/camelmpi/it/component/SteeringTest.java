package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.DeadlineExceededException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.component.TaskProgress;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.StatusSnapshot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Priorities, deadlines, giving up, and the operations of a world's control. */
class SteeringTest extends OnBothLaunchers {
    @AfterEach
    void resume() {
        world.control().resume();
    }

    @Test
    void aSnapshotSaysWhatEachRankIsRunningAndOneTaskCanBeCancelledByIt() throws Exception {
        camel.request("mpi:scatter:square?failFast=false", List.of(-1, -2));
        CompletableFuture<Exchange> reply =
                camel.send("mpi:scatter:pass?failFast=false&cpusPerTask=2", List.of(gate.input(), 1));
        gate.awaitArrivals(1);

        StatusSnapshot snapshot = world.control().snapshot();
        assertThat(List.of(snapshot.running(), snapshot.queued())).containsExactly(1L, 1L);
        assertThat(snapshot.ranks())
                .map(rank -> rank.work() == null
                        ? ""
                        : rank.work().task() + " " + rank.work().description())
                .containsExactly("pass element 0", "pass element 0", "");
        assertThat(snapshot.errors())
                .anyMatch(error -> error.count() == 2 && error.message().contains("no squares of"));
        assertThat((String) jmx("Snapshot", null)).contains("\"queued\":1", "\"description\":\"element 0\"");

        assertThat(world.control().cancelTask(snapshot.ranks().get(0).work().id()))
                .isTrue();
        Exchange done = Routing.await(reply);
        assertThat(snapshot.ranks().get(0).work().exchangeId()).isEqualTo(done.getExchangeId());
        assertThat(done.getMessage().getBody(List.class).stream()
                        .map(outcome -> ((Outcome) outcome).status())
                        .toList())
                .isEqualTo(List.of(Outcome.Status.FAILED, Outcome.Status.OK));
    }

    @Test
    void urgentWorkStartsFirstByOptionOrByHeader() throws Exception {
        jmx("pauseTasks", new Object[0]);
        String counting = "mpi:submit:count?communicator=last";
        world.declare("last", List.of(2));
        List<CompletableFuture<Exchange>> replies = List.of(
                camel.send(counting, 0),
                camel.send(counting + "&priority=5", 0),
                camel.send(counting + "&priority=5", 0, Map.of(MpiHeaders.PRIORITY, "9")));
        assertThat(world.control().snapshot().state()).isEqualTo("paused");
        jmx("resumeTasks", new Object[0]);

        List<Integer> turns = new ArrayList<>();
        for (CompletableFuture<Exchange> reply : replies) {
            turns.add(Routing.await(reply).getMessage().getBody(Integer.class));
        }
        assertThat(turns).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(camel.exchange(counting, 0, Map.of(MpiHeaders.PRIORITY, "high"))
                        .getException())
                .hasMessageContaining("CamelMpiPriority");
    }

    @Test
    void aDeadlineEndsRunningAndWaitingTasksAlike() throws Exception {
        world.start();
        List<?> outcomes = (List<?>) camel.request(
                "mpi:scatter:pass?failFast=false&deadline=1s", Collections.nCopies(Tasks.RANKS + 2, gate.input()));
        assertThat(outcomes)
                .hasSize(Tasks.RANKS + 2)
                .allMatch(outcome -> ((Outcome.Failure) outcome).error() instanceof DeadlineExceededException);
    }

    @Test
    void aTaskRunsBesideWorkOnAllRanksThatWaits() throws Exception {
        CompletableFuture<Exchange> slow = camel.send("mpi:submit:pass", gate.input());
        gate.awaitArrivals(1);
        CompletableFuture<Exchange> all = camel.send("mpi:all:whoAmI", null);
        assertThat(camel.request("mpi:submit:echo", 1)).isEqualTo(1);
        assertThat(all).isNotDone();
        gate.open();
        assertThat(Routing.await(slow).getException()).isNull();
        assertThat(Routing.await(all).getMessage().getBody()).isEqualTo(List.of(0, 1, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"submit", "scatter", "all"})
    void workIsCancelledWhenItsCallerIsInterrupted(String operation) throws Exception {
        camel.add(r -> r.from("direct:in").to("mpi:" + operation + ":pass"));

        Thread caller = new Thread(() -> camel.template()
                .send(
                        "direct:in",
                        exchange -> exchange.getMessage()
                                .setBody(operation.equals("scatter") ? List.of(gate.input()) : gate.input())));
        caller.start();
        gate.awaitArrivals(1);
        caller.interrupt();
        gate.awaitInterrupts(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct:fixed", "direct:dynamic"})
    void workIsCancelledWhenItsRouteIsStoppedByForce(String route) throws Exception {
        camel.add(r -> {
            r.from("direct:fixed").routeId("direct:fixed").to("mpi:submit:pass");
            r.from("direct:dynamic").routeId("direct:dynamic").toD("mpi:submit:${header.task}");
        });
        CompletableFuture<Exchange> bystander = camel.send("mpi:submit:pass", gate.input());
        CompletableFuture<Exchange> reply = camel.send(route, gate.input(), Map.of("task", "pass"));
        gate.awaitArrivals(2);
        camel.context().getRouteController().stopRoute(route, 1, TimeUnit.SECONDS);
        gate.awaitInterrupts(1);
        assertThat(Routing.await(reply).getException()).isNotNull();
        gate.open();
        assertThat(Routing.await(bystander).getException()).isNull();
    }

    @Test
    void cancellingByNameEndsAnEndlessScatter() throws Exception {
        CompletableFuture<Exchange> reply = camel.send("mpi:scatter:pass?failFast=false", Stream.generate(gate::input));
        gate.awaitArrivals(Tasks.RANKS);
        assertThat(world.control().cancel("another")).isZero();
        assertThat((Integer) jmx("cancel", new Object[] {"pass"})).isGreaterThanOrEqualTo(Tasks.RANKS);
        assertThat(Routing.await(reply).getException()).isInstanceOf(WorkCancelledException.class);
        await().atMost(Routing.PATIENCE).until(() -> world.status().running() == 0);
    }

    @Test
    void aDrainLetsTasksFinishAndEndsTheRanksUntilWorkIsResumed() throws Exception {
        CompletableFuture<Exchange> reply =
                camel.send("mpi:scatter:pass", Collections.nCopies(Tasks.RANKS + 1, gate.input()));
        gate.awaitArrivals(Tasks.RANKS);
        CompletableFuture<Void> drained = world.control().drain();
        assertThat(world.control().snapshot().state()).isEqualTo("draining");
        gate.open();
        assertThat(drained).succeedsWithin(Routing.PATIENCE);

        StatusSnapshot snapshot = world.control().snapshot();
        assertThat(List.of(snapshot.state(), snapshot.queued(), snapshot.ranks()))
                .containsExactly("drained", 1L, List.of());
        world.control().resume();
        assertThat(Routing.await(reply).getMessage().getBody(List.class).size()).isEqualTo(Tasks.RANKS + 1);
    }

    @Test
    void aRelaunchBeginsTasksAgainWithoutChargingThem() throws Exception {
        CompletableFuture<Exchange> reply = camel.send("mpi:submit:pass?retries=0", gate.input());
        gate.awaitArrivals(1);
        jmx("relaunch", new Object[0]);
        gate.awaitArrivals(2);
        gate.open();
        assertThat(Routing.await(reply).getMessage().getHeader(MpiHeaders.ATTEMPT))
                .isEqualTo(2);
    }

    @Test
    void progressReachesItsEndpointAndTheSnapshot() throws Exception {
        List<TaskProgress> told = new CopyOnWriteArrayList<>();
        camel.add(r -> r.from("direct:progress")
                .process(exchange -> told.add(exchange.getMessage().getBody(TaskProgress.class))));
        CompletableFuture<Exchange> reply = camel.send(
                "mpi:submit:halfWay?progressEndpoint=direct:progress", gate.input(), Map.of(MpiHeaders.KEY, "k"));
        await().atMost(Routing.PATIENCE).until(() -> !told.isEmpty());
        assertThat(world.control().snapshot().toJson()).contains("\"progress\":{\"done\":1,\"total\":2}");
        gate.open();
        assertThat(told)
                .containsExactly(
                        new TaskProgress("halfWay", Routing.await(reply).getExchangeId(), "k", 0, 0, 1, 2));
    }

    @Test
    void aTaskFindsItsNameAndItsExchangeInTheMdc() throws Exception {
        assumeThat(launcher)
                .as("slf4j-simple, which embedded ranks share here, has no MDC")
                .isEqualTo(LauncherKind.MPIRUN);
        Exchange reply = camel.exchange("mpi:submit:logContext", 1, Map.of());
        assertThat(reply.getMessage().getBody())
                .isEqualTo(Map.of("mpi.task", "logContext", "camel.exchangeId", reply.getExchangeId()));
    }

    /** Reads an attribute of the component's MBean, or with arguments calls an operation. */
    private Object jmx(String name, Object[] arguments) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName bean = new ObjectName(
                "org.apache.camel:context=" + camel.context().getManagementName() + ",type=components,name=\"mpi\"");
        return arguments == null
                ? server.getAttribute(bean, name)
                : server.invoke(
                        bean,
                        name,
                        arguments,
                        Stream.of(arguments)
                                .map(argument -> argument.getClass().getName())
                                .toArray(String[]::new));
    }
}
