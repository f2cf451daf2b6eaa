package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.SweepStore;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SweepRunnerTest {

    private final List<CompletableFuture<Outcome>> submitted = new ArrayList<>();
    private final List<Trial> finished = new ArrayList<>();

    /** Two ranks, whose outcomes the test gives: no real one can be timed to arrive between two of the runner's steps. */
    private final World world = (World) Proxy.newProxyInstance(
            World.class.getClassLoader(), new Class<?>[] {World.class}, (proxy, method, arguments) -> {
                if (method.getName().equals("members")) {
                    return List.of(0, 1);
                }
                if (method.getName().equals("jobs")) {
                    return List.of(new JobStatus(0, 2, JobStatus.State.RUNNING, null, null));
                }
                submitted.add(new CompletableFuture<>());
                return submitted.get(submitted.size() - 1);
            });

    @Test
    void aSuccessThatArrivesAsAHopelessSweepStopsLetsItGoOn() throws IOException {
        SweepConfiguration configuration = SweepConfiguration.builder(
                        SearchSpace.builder().uniform("x", 0, 1).build())
                .solver("random")
                .trials(30)
                .build();
        Objective objective = new Objective(world, TaskSpec.of("score"), null);

        SweepResult result = new SweepRunner(
                        configuration,
                        objective,
                        SweepStore.NONE,
                        progress -> {},
                        finished::add,
                        this::answerWhenAskedToStop,
                        new SweepRunner.Options(2, Optional.empty()))
                .run();

        assertThat(result.ending()).isEqualTo(Ending.TRIALS);
        assertThat(result.trials()).hasSize(30).filteredOn(Trial::succeeded).hasSize(10);
    }

    /** Fails the first twenty, the last of them once trial 20 runs, which succeeds only after the runner has seen that. */
    private boolean answerWhenAskedToStop() {
        for (int trial = 0; trial < submitted.size(); trial++) {
            boolean due = trial < 19 || (trial == 19 ? submitted.size() > 20 : finished.size() >= 20);
            if (due) {
                submitted
                        .get(trial)
                        .complete(new Outcome.Success(0, 0, "", 1, 0, trial < 20 ? Double.NaN : 1, Map.of()));
            }
        }
        return false;
    }
}
