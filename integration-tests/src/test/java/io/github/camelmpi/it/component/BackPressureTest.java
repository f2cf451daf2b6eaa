package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.it.component.Tasks.Gate;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(
        value = LauncherKind.class,
        names = {"EMBEDDED", "MPIRUN"})
class BackPressureTest {

    private static final int MAX_IN_FLIGHT = 4;

    private static Routing camel;

    @Parameter
    LauncherKind launcher;

    @BeforeParameterizedClassInvocation
    static void start(LauncherKind launcher) {
        WorldConfiguration configuration = Tasks.on(launcher);
        configuration.setMaxInFlight(MAX_IN_FLIGHT);
        MpiComponent component = new MpiComponent(configuration);
        component.setResumeThreads(1);
        camel = new Routing(component).start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        camel.close();
    }

    @Test
    void aProducerWaitsWhileTasksAreUnfinished(@TempDir Path folder) throws Exception {
        Gate gate = new Gate(folder);
        AtomicInteger accepted = new AtomicInteger();

        Thread producer = produce("mpi:submit:pass", gate.input(), accepted);

        awaitStalled(producer, accepted, MAX_IN_FLIGHT);
        gate.open();
        await().atMost(Routing.PATIENCE).until(() -> accepted.get() == 20);
    }

    @Test
    void aProducerWaitsWhileResultsQueueForASlowStep() throws Exception {
        CountDownLatch step = new CountDownLatch(1);
        camel.add(r -> r.from("direct:slow").to("mpi:submit:echo").process(exchange -> step.await()));
        AtomicInteger accepted = new AtomicInteger();

        Thread producer = produce("direct:slow", 1, accepted);

        try {
            awaitStalled(producer, accepted, MAX_IN_FLIGHT + 1);
        } finally {
            step.countDown();
        }
        await().atMost(Routing.PATIENCE).until(() -> accepted.get() == 20);
    }

    @Test
    void stepsThatSubmitMoreWorkNeverDeadlockAFullWorld() throws Exception {
        camel.add(r -> r.from("direct:chain")
                .to("mpi:submit:echo")
                .process(exchange -> {
                    Object number = exchange.getMessage().getBody();
                    Object square = camel.template().requestBody("mpi:submit:square", number);
                    exchange.getMessage().setBody(List.of(number, square));
                })
                .to("mpi:scatter:echo?reduce=sum")
                .to("mpi:all:echo?reduce=max"));

        List<CompletableFuture<Exchange>> replies = IntStream.range(0, 60)
                .mapToObj(i -> camel.send("direct:chain", (long) i))
                .toList();

        for (int i = 0; i < replies.size(); i++) {
            assertThat(Routing.await(replies.get(i)).getMessage().getBody()).isEqualTo((long) i + i * i);
        }
    }

    private static Thread produce(String uri, Object body, AtomicInteger accepted) {
        Thread producer = new Thread(() -> {
            while (accepted.get() < 20) {
                camel.send(uri, body);
                accepted.incrementAndGet();
            }
        });
        producer.start();
        return producer;
    }

    private static void awaitStalled(Thread producer, AtomicInteger accepted, int at) {
        await().atMost(Routing.PATIENCE)
                .during(Duration.ofMillis(200))
                .until(() -> producer.getState() == Thread.State.TIMED_WAITING && accepted.get() == at);
    }
}
