package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.WhenUnavailable;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhenUnavailableTest {

    private static final int MESSAGES = 30;

    @Test
    @Tag("debian")
    void whileLaunchesFailTheSourceKeepsItsMessagesAndNoneIsLost(@TempDir Path folder) throws Exception {
        Path mended = folder.resolve("mended");
        Path mpirun = Files.writeString(folder.resolve("mpirun"), """
                #!/bin/sh
                [ "$1" = --version ] || [ -e '%s' ] || { echo 'the fabric is down' >&2; exit 1; }
                exec mpirun "$@"
                """.formatted(mended));
        assertThat(mpirun.toFile().setExecutable(true)).isTrue();
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(2);
        configuration.setMpirun(mpirun.toString());
        configuration.setWhenUnavailable(WhenUnavailable.WAIT);
        MpiComponent component = new MpiComponent(configuration);

        try (Routing routing = new Routing(component).start()) {
            List<CompletableFuture<Exchange>> taken = new CopyOnWriteArrayList<>();
            Thread consumer = new Thread(() ->
                    IntStream.range(0, MESSAGES).forEach(body -> taken.add(routing.send("mpi:submit:echo", body))));
            consumer.start();
            await().atMost(Routing.PATIENCE)
                    .until(() -> component.getQueued() == 2 && consumer.getState() == Thread.State.TIMED_WAITING);
            assertThat(taken).hasSize(2).noneMatch(CompletableFuture::isDone);
            assertThat(component.world().status().problem()).contains("the fabric is down");

            Files.createFile(mended);
            consumer.join();

            assertThat(taken)
                    .map(reply -> Routing.await(reply).getException())
                    .hasSize(MESSAGES)
                    .containsOnlyNulls();
        }
    }
}
