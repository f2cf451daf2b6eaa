package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.allocate.SlurmLists;
import io.github.camelmpi.world.launch.Reservation;
import io.github.camelmpi.world.remote.BatchSystem.JobState;
import io.github.camelmpi.world.remote.BatchSystem.Phase;
import io.github.camelmpi.world.remote.PilotConnection.Loss;
import io.github.camelmpi.world.remote.PilotConnection.Lost;
import io.github.camelmpi.world.remote.cluster.Pilot;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One pilot, from its submission to its end. A thread of its own follows it, and asks the batch system as seldom as it can. */
final class PilotReservation implements Reservation {

    /** A job's start is seen in the world's folder, so the queue is asked only for the reason of a wait. */
    private static final Duration FIRST_POLL = Duration.ofSeconds(2);

    private static final Duration LONGEST_POLL = Duration.ofSeconds(30);

    /** An operator may extend a wall time. */
    private static final Duration RUNNING_POLL = Duration.ofMinutes(5);

    private static final Duration REATTACHING = Duration.ofSeconds(30);
    private static final Duration TIME_TO_QUIT = Duration.ofSeconds(10);
    private static final int MOST_POLLS_WHILE_ENDING = 5;
    private static final int OUTPUT_LINES = 20;

    private final int number;
    private final RankRange ranks;
    private final ClusterConnection cluster;
    private final BatchSystem batch;
    private final PilotConnection pilot;
    private final AtomicReference<Status> status = new AtomicReference<>(new Pending(null, "it is being submitted"));

    private @Nullable String id;
    private JobState state = JobState.UNKNOWN;
    private boolean hasConnected;
    private volatile boolean faulty;

    /** @param room the ranks that its machines are for, of which {@code ranks} may be only some */
    PilotReservation(int number, RankRange ranks, RankRange room, ClusterConnection cluster, BatchSystem batch) {
        this.number = number;
        this.ranks = ranks;
        this.cluster = cluster;
        this.batch = batch;
        pilot = new PilotConnection(number, room, cluster);
    }

    @Override
    public Status status() {
        return Objects.requireNonNull(status.get());
    }

    @Override
    public void release(boolean machinesAreFaulty) {
        if (!(status() instanceof Ended)) {
            faulty = machinesAreFaulty;
            end(Cause.RELEASED, "it was given back");
            pilot.events.add(new PilotConnection.Released());
        }
    }

    /** Follows the pilot until it has ended and its files are gone. */
    void run() {
        try {
            id = batch.submit(number, ranks.size(), script()).orElse(null);
            update(new Pending(id, name() + " is submitted"));
            cluster.add(number, pilot);
            if (awaitStart()) {
                follow();
            }
        } catch (BatchSystem.RejectedException e) {
            end(Cause.REJECTED, String.valueOf(e.getMessage()));
        } catch (WorldUnavailableException e) {
            end(Cause.UNREACHABLE, String.valueOf(e.getMessage()));
        } catch (InterruptedException | RuntimeException e) {
            end(Cause.FAILED, name() + " could not be followed: " + e);
        }
        cleanUp();
    }

    private byte[] script() {
        RemoteSettings settings = cluster.settings();
        RemoteScript script = cluster.script()
                .call(
                        "run_pilot",
                        number,
                        Pilot.class.getName(),
                        PilotConnection.keepAliveInterval(settings).toMillis(),
                        settings.reconnectTimeout().toMillis(),
                        settings.sbatch() == null);
        return ("#!/bin/bash\n" + script).getBytes(StandardCharsets.UTF_8);
    }

    /** Tells whether the pilot has connected; if not, the reservation has ended. */
    private boolean awaitStart() throws InterruptedException {
        OptionalLong startedAt = id == null ? OptionalLong.of(System.nanoTime()) : OptionalLong.empty();
        Lost trouble = new Lost(Loss.SILENT, "its pilot did not start");
        for (Duration pause = FIRST_POLL;
                !(status() instanceof Ended);
                pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_POLL))) {
            PilotConnection.Event event = next(pause);
            if (event instanceof PilotConnection.Attached) {
                return true;
            } else if (event instanceof Lost lost) {
                trouble = lost;
                if (lost.loss() == Loss.SCRIPT_ENDED) {
                    conclude(trouble);
                    return false;
                }
                Thread.sleep(FIRST_POLL.toMillis());
                pilot.attach();
            } else if (event != null) {
                continue;
            }
            Phase phase = poll(pause.dividedBy(2));
            if (phase == Phase.PENDING || phase == Phase.SUSPENDED) {
                announce(name() + " " + state.words());
                startedAt = OptionalLong.empty();
            } else if (phase == Phase.RUNNING && startedAt.isEmpty()) {
                startedAt = OptionalLong.of(System.nanoTime());
            } else if (phase != Phase.RUNNING && phase != Phase.UNKNOWN) {
                conclude(trouble);
            }
            long timeout = cluster.settings().launchTimeoutNanos();
            if (startedAt.isPresent() && System.nanoTime() - startedAt.getAsLong() > timeout) {
                fail(name() + " did not connect within " + Durations.exactSeconds(timeout)
                        + " of its start (launchTimeout): " + trouble.reason());
            }
        }
        return false;
    }

    private void follow() throws InterruptedException {
        hasConnected = true;
        grant(poll(Duration.ZERO));
        ClusterLog.LOG.info(
                "{} has started{}, for {}",
                capitalised(name()),
                state.nodes().isEmpty() ? "" : " on " + state.nodes(),
                ranks);
        OptionalLong lostAt = OptionalLong.empty();
        while (!(status() instanceof Ended)) {
            PilotConnection.Event event = next(state.phase() == Phase.RUNNING ? RUNNING_POLL : LONGEST_POLL);
            if (event instanceof PilotConnection.Attached) {
                lostAt = OptionalLong.empty();
            } else if (event instanceof PilotConnection.Signalled) {
                // The tasks should not wait for Slurm to say which of its reasons it was.
                boolean wallTime =
                        state.endsAt().stream().anyMatch(time -> time - System.nanoTime() < REATTACHING.toNanos() / 10);
                end(
                        Cause.REVOKED,
                        name()
                                + (wallTime
                                        ? " has reached its wall time"
                                        : " was cancelled or pre-empted, or has lost a node"));
            } else if (event instanceof Lost lost) {
                lostAt = lostAt.isPresent() ? lostAt : OptionalLong.of(System.nanoTime());
                Phase before = state.phase();
                Phase phase = poll(Duration.ZERO);
                boolean mayLive =
                        (phase == Phase.RUNNING || phase == Phase.UNKNOWN) && lost.loss() == Loss.DISCONNECTED;
                if (phase == Phase.SUSPENDED && lost.loss() == Loss.SILENT) {
                    if (before != Phase.SUSPENDED) {
                        ClusterLog.LOG.warn(
                                "{} {}, and its tasks wait for it to resume", capitalised(name()), state.words());
                    }
                    grant(phase);
                    lostAt = OptionalLong.empty();
                } else if (mayLive && System.nanoTime() - lostAt.getAsLong() < REATTACHING.toNanos()) {
                    Thread.sleep(FIRST_POLL.toMillis());
                    pilot.attach();
                } else {
                    conclude(lost);
                }
            } else if (event == null) {
                grant(poll(LONGEST_POLL.dividedBy(2)));
            }
        }
    }

    private PilotConnection.@Nullable Event next(Duration patience) throws InterruptedException {
        PilotConnection.Event event = pilot.events.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
        if (event instanceof PilotConnection.Unreachable unreachable) {
            throw new WorldUnavailableException(unreachable.reason());
        }
        return event;
    }

    private Phase poll(Duration age) {
        state = id == null ? JobState.UNKNOWN : batch.state(id, age);
        return state.phase();
    }

    private void grant(Phase phase) {
        if (phase != Phase.UNKNOWN || !(status() instanceof Granted)) {
            update(new Granted(id, pilot, state.endsAt()));
        }
    }

    private void announce(String reason) {
        if (status() instanceof Pending before && !before.reason().equals(reason)) {
            ClusterLog.LOG.info("{}", reason);
            update(new Pending(id, reason));
        }
    }

    /** The pilot is gone or silent, and the batch system may know why. */
    private void conclude(Lost symptom) {
        String nodes = state.nodes();
        Phase phase = poll(Duration.ZERO);
        boolean scriptEnded = symptom.loss() == Loss.SCRIPT_ENDED;
        for (int polls = 1;
                polls < MOST_POLLS_WHILE_ENDING && (phase == Phase.ENDING || (phase == Phase.RUNNING && scriptEnded));
                polls++) {
            phase = poll(Duration.ZERO);
        }
        if (phase == Phase.REVOKED || (phase == Phase.ENDING && hasConnected)) {
            // Slurm may cancel every job before it starts, as for a dependency that has failed.
            end(hasConnected ? Cause.REVOKED : Cause.REJECTED, name() + " " + state.words());
        } else {
            boolean known = phase != Phase.RUNNING && phase != Phase.UNKNOWN;
            String where = state.nodes().isEmpty() ? nodes : state.nodes();
            fail(name() + (where.isEmpty() ? "" : " on " + where) + " "
                    + (known ? state.words() : "is lost: " + symptom.reason()));
        }
    }

    private void fail(String why) {
        faulty = true;
        Path file = cluster.places().folder().output(number);
        byte[] tail = cluster.run(cluster.script().call("tail", "-n", OUTPUT_LINES, "--", file))
                .output();
        String output = ControlCharacters.escape(new String(tail, StandardCharsets.UTF_8).strip());
        String advice = id == null || tail.length > 0 ? "" : whyNoOutput(file);
        end(Cause.FAILED, why + advice + (output.isEmpty() ? "" : "\n" + output));
    }

    private String whyNoOutput(Path file) {
        Map<String, String> given =
                Objects.requireNonNull(cluster.settings().sbatch()).given();
        String own = given.getOrDefault("error", given.get("output"));
        if (own != null) {
            return "; see its output in " + own;
        }
        return status() instanceof Granted
                ? ""
                : "; it left no output, so check that its machine sees " + file.getParent();
    }

    private void end(Cause cause, String reason) {
        update(new Ended(status().batchId(), cause, reason));
        if (status() instanceof Ended ended) {
            pilot.abandonJobs(ended.reason());
        }
    }

    private void update(Status next) {
        status.updateAndGet(before -> before instanceof Ended ? before : next);
    }

    /** A pilot that quits when asked leaves its job completed rather than cancelled. */
    private void cleanUp() {
        try {
            boolean quit = pilot.isAttached()
                    && !faulty
                    && status() instanceof Ended why
                    && why.cause() == Cause.RELEASED
                    && quits();
            cluster.remove(number);
            if (id != null) {
                // Until the pilot has connected, only the job's first node has run anything.
                List<String> nodes = SlurmLists.names(faulty ? state.nodes() : "");
                batch.forget(id, hasConnected ? nodes : nodes.stream().limit(1).toList());
            }
            if (!(status() instanceof Ended ended && ended.cause() == Cause.UNREACHABLE && id == null)) {
                AgentMessage.Reply reply = cluster.run(cluster.script().call("release", number, quit));
                if (reply.status() != 0) {
                    ClusterLog.LOG.warn("Cannot cancel {}: {}", name(), reply.errors());
                }
            }
        } catch (MpiException | InterruptedException e) {
            // It ends by itself, once it has missed its host for long enough.
            ClusterLog.LOG.debug("Cannot give back {}", name(), e);
        } finally {
            cluster.remove(number);
        }
    }

    private boolean quits() throws InterruptedException {
        pilot.quit();
        long deadline = System.nanoTime() + TIME_TO_QUIT.toNanos();
        for (long left = TIME_TO_QUIT.toNanos(); left > 0; left = deadline - System.nanoTime()) {
            if (pilot.events.poll(left, TimeUnit.NANOSECONDS) instanceof Lost lost) {
                return lost.loss() != Loss.SILENT;
            }
        }
        return false;
    }

    private String name() {
        return id == null ? "the job" : "Slurm job " + id;
    }

    private static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
