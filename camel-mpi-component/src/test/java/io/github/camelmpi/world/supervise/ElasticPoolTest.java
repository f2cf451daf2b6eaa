package io.github.camelmpi.world.supervise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.TestWorlds;
import io.github.camelmpi.world.WhenUnavailable;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import io.github.camelmpi.world.launch.Reservation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** When a pool asks for jobs and gives them back. {@code SbatchTest} has the same on real Slurm. */
class ElasticPoolTest {

    private static final TaskSpec ECHO = TaskSpec.of("echo");
    private static final TaskSpec HOLD = TaskSpec.of("hold");
    private static final Semaphore GATE = new Semaphore(0);

    private final ScriptedQueue queue = new ScriptedQueue();
    private final WorldConfiguration options = new WorldConfiguration();
    private World world;

    static final class Hold implements Task<Object, Integer> {
        @Override
        public Integer run(Object input, TaskContext context) throws InterruptedException {
            GATE.acquire();
            return context.rank();
        }
    }

    @AfterEach
    void everyJobIsGivenBack() {
        world.close();
        GATE.drainPermits();
        assertThat(queue.requests).allMatch(request -> request.status() instanceof Reservation.Ended);
    }

    @Test
    void jobsAreAddedAsWorkPilesUpAndGivenBackDownToTheLeastNumber() {
        options.setIdleTimeout(Duration.ofMillis(100));
        queue.onRequest = ScriptedQueue.Request::grant;
        create(1, 3);
        assertThat(world.status().state()).isEqualTo(WorldStatus.State.IDLE);
        assertThat(queue.requests).isEmpty();

        List<CompletableFuture<Outcome>> tasks =
                Stream.generate(() -> world.submit(HOLD, null)).limit(8).toList();
        until(() -> world.status().running() == 6);
        GATE.release(8);

        assertThat(tasks).map(task -> task.join().get()).contains(0, 1, 2, 3, 4, 5);
        until(() -> queue.requests.stream()
                        .filter(ScriptedQueue.Request::isReleased)
                        .count()
                == 2);
        assertThat(queue.requests).hasSize(3);
        assertThat(world.status().ranks()).hasSize(2);
    }

    @Test
    void aPendingJobIsShownAndDoesNotCountAgainstTheLaunchTimeout() {
        options.setLaunchTimeout(Duration.ofSeconds(3));
        create(0, 1);
        CompletableFuture<Outcome> task = world.submit(ECHO, 1);

        until(() -> world.status().state() == WorldStatus.State.LAUNCHING);
        assertThat(world.status().problem()).isEqualTo("job 1 is pending (Resources)");
        assertThat(world.jobs())
                .containsExactly(new JobStatus(0, 2, JobStatus.State.QUEUED, "1", "job 1 is pending (Resources)"));
        await().during(Duration.ofSeconds(4)).atMost(Duration.ofMinutes(1)).until(() -> !task.isDone());
        queue.requests.get(0).grant();

        assertThat(task.join().get()).isEqualTo(1);
    }

    @Test
    void theQueueTimeoutEndsEvenAWaitThatWasAskedFor() {
        options.setWhenUnavailable(WhenUnavailable.WAIT);
        options.setQueueTimeout(Duration.ofMillis(200));
        create(0, 1);

        assertThatThrownBy(world.submit(ECHO, 1).join()::get)
                .isInstanceOf(WorldUnavailableException.class)
                .hasMessage("no job started within 0.2 s (queueTimeout): job 1 is pending (Resources)");
        until(queue.requests.get(0)::isReleased);
    }

    @Test
    void theQueueTimeoutCountsWhileSubmissionsAreRefused() {
        options.setWhenUnavailable(WhenUnavailable.WAIT);
        options.setQueueTimeout(Duration.ofSeconds(2));
        queue.onRequest = request -> request.refuse(Reservation.Cause.REJECTED, "no such partition");
        create(0, 1);

        assertThatThrownBy(world.submit(ECHO, 1).join()::get)
                .hasMessage("no job started within 2 s (queueTimeout): no such partition");
    }

    @Test
    void jobsThatKeepFailingAreAskedForThreeTimesAndThenWorkFails() {
        queue.onRequest = request -> request.refuse(Reservation.Cause.FAILED, "no Java there");
        create(0, 4);

        assertThatThrownBy(world.submit(ECHO, 1).join()::get).hasMessage("no Java there");
        assertThatThrownBy(world.submit(ECHO, 2).join()::get).hasMessage("no Java there");
        assertThatThrownBy(world::start).hasMessage("no Java there");
        assertThat(queue.requests).hasSize(3);
        assertThat(world.status().state()).isEqualTo(WorldStatus.State.BROKEN);
    }

    @Test
    void aRunningJobGoesOnWhileFurtherOnesAreRefused() {
        queue.onRequest = request -> {
            if (request.id.equals("1")) {
                request.grant();
            } else {
                request.refuse(Reservation.Cause.UNREACHABLE, "no more");
            }
        };
        create(0, 2);
        List<CompletableFuture<Outcome>> tasks =
                Stream.generate(() -> world.submit(HOLD, null)).limit(4).toList();

        until(() -> world.jobs().get(1).state() == JobStatus.State.FAILED);
        GATE.release(4);

        assertThat(tasks).map(task -> task.join().get()).containsOnly(0, 1);
    }

    @Test
    void aCommunicatorGetsTheJobThatHasItsRanks() {
        options.getCommunicators().put("last", "4-5");
        queue.onRequest = ScriptedQueue.Request::grant;
        create(0, 3);

        assertThat(world.all(ECHO.withCommunicator("last"), 1).outcomes())
                .map(outcome -> outcome.join().rank())
                .containsExactly(4, 5);
        assertThat(queue.requests).map(request -> request.ranks.first()).containsExactly(4);
    }

    @Test
    void aTaskThatNeedsMoreThanIsLeftGetsASuccessorWhileTheRunningOneFinishes() {
        queue.onRequest = request -> request.grantFor(Duration.ofHours(2));
        create(0, 1);
        CompletableFuture<Outcome> running = world.submit(HOLD, null);
        until(() -> world.status().running() == 1);
        queue.requests.get(0).grantFor(Duration.ofMinutes(30));
        until(queue.requests.get(0)::isNoticed);

        assertThat(world.submit(ECHO.withTimeRequest(Duration.ofHours(1)), 1)
                        .join()
                        .rank())
                .isEqualTo(1);
        assertThat(world.jobs())
                .map(JobStatus::state)
                .containsExactly(JobStatus.State.DRAINING, JobStatus.State.RUNNING);

        GATE.release();
        assertThat(running.join().attempt()).isEqualTo(1);
        until(queue.requests.get(0)::isReleased);
    }

    @Test
    void aTaskThatNeedsMoreThanAWholeJobIsRefused() {
        queue.onRequest = request -> request.grantFor(Duration.ofMinutes(30));
        create(0, 1);

        for (int input = 0; input < 3; input++) {
            assertThatThrownBy(world.submit(ECHO.withTimeRequest(Duration.ofHours(1)), input)
                            .join()::get)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("task echo needs 1 h (timeRequest)", "raise sbatch[time]");
        }
        assertThat(queue.requests).hasSize(1);
    }

    private void create(int minJobs, int maxJobs) {
        options.getTasks().put("hold", Hold.class.getName());
        world = TestWorlds.of(options, new PoolPlan(queue, PoolPlan.split(2 * maxJobs, 2), true, minJobs));
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1)).until(condition);
    }
}
