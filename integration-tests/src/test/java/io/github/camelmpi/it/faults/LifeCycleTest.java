package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.Step.SPEC;
import static io.github.camelmpi.it.contract.WorldContract.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.it.contract.Step;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifeCycleTest {

    private final WorldConfiguration configuration = twoRanks();

    @TempDir
    Path folder;

    private static WorldConfiguration twoRanks() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(2);
        configuration.setTasks(Step.TASKS);
        return configuration;
    }

    @Test
    void closingDrainsRunsTheCloseHooksAndLeavesNoProcess() throws Exception {
        Path gate = folder.resolve("gate");
        configuration.setTaskProperties(
                Map.of("closed", folder.resolve("closed").toString()));
        World world = World.create(configuration);
        List<Long> processes = new ArrayList<>();
        world.all(SPEC, Step.of("child")).await().forEach(pid -> processes.add((Long) pid));
        processes.addAll(Processes.ranks(world));
        processes.add(Processes.launcherOf(processes.get(2)));
        CompletableFuture<Outcome> open = world.submit(SPEC, Step.of("await", gate));

        CompletableFuture<Void> closing = CompletableFuture.runAsync(() -> world.close(Duration.ofMinutes(2)));
        until(() -> world.submit(SPEC, Step.of("rank")).join() instanceof Outcome.Failure);
        Files.createFile(gate);
        closing.join();

        assertThat(open.join().get()).isEqualTo("passed");
        assertThat(Step.marks(folder.resolve("closed"))).containsExactlyInAnyOrder("0", "1");
        assertThat(processes).noneMatch(Processes::isAlive);
    }

    @Test
    void closingAbortsWhatOutlastsTheDrainAndAnswersEveryCaller() {
        configuration.setInterruptTimeout(Duration.ofMillis(200));
        World world = World.create(configuration);
        world.start();
        List<Long> ranks = Processes.ranks(world);
        List<Object> endless = Step.of("then", Step.of("mark", folder.resolve("marks")), Step.of("spin", 600_000));
        List<CompletableFuture<Outcome>> tasks =
                Stream.generate(() -> world.submit(SPEC, endless)).limit(3).toList();
        Scatter scatter = world.scatter(SPEC, Stream.generate(() -> endless).iterator(), Scatter.Order.INPUT);
        until(() -> Step.marks(folder.resolve("marks")).size() == 2);

        world.close(Duration.ofMillis(100));

        for (CompletableFuture<Outcome> task : tasks) {
            assertThatThrownBy(task.join()::get).isInstanceOf(WorldUnavailableException.class);
        }
        assertThatThrownBy(() -> scatter.forEachRemaining(outcome -> {})).isInstanceOf(WorldUnavailableException.class);
        assertThat(ranks).noneMatch(Processes::isAlive);
        assertThat(world.status().state()).isEqualTo(State.CLOSED);
    }

    @Test
    void restartsAreBoundedAndABrokenWorldSaysWhy() {
        configuration.setMaxRestarts(1);
        try (World world = World.create(configuration)) {
            world.start();
            Processes.kill(Processes.ranks(world).get(1));
            until(() -> world.status().restarts() == 1);
            Processes.kill(Processes.ranks(world).get(1));
            until(() -> world.status().state() == State.BROKEN);
            assertThat(world.status().problem()).contains("maxRestarts", "rank 1");

            world.start();
            assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(3);
        }
    }

    @Test
    void aTaskClassThatTheRanksLackFailsTheLaunchNamingIt() {
        configuration.setTasks(Map.of("score", "com.example.Score"));
        try (World world = World.create(configuration)) {
            assertThatThrownBy(world.submit(SPEC, null).join()::get)
                    .isInstanceOf(WorldUnavailableException.class)
                    .hasMessageContaining("tasks[score]=com.example.Score is not on the ranks' class path");
        }
    }

    @Test
    void anIdleWorldEndsItsRanksAndTheNextTaskLaunchesThem() {
        configuration.setIdleTimeout(Duration.ofMillis(500));
        try (World world = World.create(configuration)) {
            long child = (Long) world.submit(SPEC, Step.of("child")).join().get();
            until(() -> world.status().state() == State.IDLE && !Processes.isAlive(child));
            assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(3);
            assertThat(world.status().restarts()).isZero();
        }
    }

    @Test
    void killingTheHostLeavesNoRankLauncherOrChild() throws Exception {
        Path report = folder.resolve("pids");
        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        BusyHost.class.getName(),
                        report.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            until(() -> Step.marks(report).size() == 2);
            List<Long> processes = host.descendants().map(ProcessHandle::pid).toList();
            assertThat(processes).hasSizeGreaterThanOrEqualTo(5);
            host.destroyForcibly();
            until(() -> processes.stream().noneMatch(Processes::isAlive));
        } finally {
            host.destroyForcibly();
        }
    }

    /** Keeps both ranks in a task that ignores interrupts, each with a child process. */
    static final class BusyHost {
        public static void main(String[] args) {
            World.create(twoRanks())
                    .all(SPEC, Step.of("then", Step.of("child"), Step.of("mark", args[0]), Step.of("spin", 600_000)))
                    .await();
        }
    }
}
