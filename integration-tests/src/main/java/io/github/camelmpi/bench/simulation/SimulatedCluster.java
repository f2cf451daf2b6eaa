package io.github.camelmpi.bench.simulation;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.SelectorParker;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.RankHardware;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.link.Connection;
import io.github.camelmpi.wire.link.LinkConnector;
import io.github.camelmpi.wire.link.LinkSelector;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that speak the link's protocol over real sockets, all from one thread. Their ranks compute nothing: a task's input
 * is the number of microseconds that it takes, and also its result. Every result and heartbeat is a frame of its own.
 */
public final class SimulatedCluster implements Launcher {

    /** The most ranks on one machine. No two jobs share one. */
    public static final int MACHINE_RANKS = 100;

    /** Those of each machine. */
    public static final List<String> DEVICES = List.of("0", "1", "2", "3");

    private static final long HEARTBEAT_NANOS = 1_000_000_000;

    private final int size;
    private final SelectorParker parker = new SelectorParker();
    private final LinkSelector links = new LinkSelector(parker.selector());
    private final Queue<Runnable> commands = new ConcurrentLinkedQueue<>();
    private final List<LinkedJob> jobs = new ArrayList<>();
    private final Queue<SimulatedRank> running = new PriorityQueue<>(Comparator.comparingLong(SimulatedRank::endsAt));
    private final Thread thread;
    private volatile long busyNanos;
    private volatile boolean closed;

    public SimulatedCluster(int size) throws IOException {
        this.size = size;
        thread = Daemons.start("simulated-cluster", this::serve);
    }

    /** The time of all the tasks that have ended. */
    public long busyNanos() {
        return busyNanos;
    }

    /** The processor time that the simulation itself has taken. */
    public long ownNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    /** Ends the job that has this rank, as a death does. */
    public void killJobOf(int rank) {
        commands.add(() -> jobs.stream().filter(job -> job.range.contains(rank)).forEach(LinkedJob::end));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Job launch(RankRange ranks, Path directory, Map<String, String> environment) {
        LinkedJob job = new LinkedJob(ranks);
        // The host admits rank 0 only after this method has returned.
        Daemons.start("simulated-launch", () -> {
            try {
                SocketChannel socket = LinkConnector.connect(environment);
                commands.add(() -> job.begin(socket));
            } catch (IOException e) {
                job.exit.complete(Job.Exit.failed(e));
            }
        });
        return job;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void serve() {
        try (parker) {
            while (!closed) {
                cycle(System.nanoTime());
                parker.park(1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void cycle(long now) throws IOException {
        for (Runnable command = commands.poll(); command != null; command = commands.poll()) {
            command.run();
        }
        long busy = busyNanos;
        while (!running.isEmpty() && now - running.element().endsAt() >= 0) {
            SimulatedRank rank = running.remove();
            busy += rank.finish();
            if (rank.isBusy()) {
                running.add(rank);
            }
        }
        busyNanos = busy;
        links.select();
        jobs.forEach(job -> job.exchange(now));
        jobs.removeIf(job -> job.exit.isDone());
    }

    private final class LinkedJob implements Job, Connection.Owner {

        private final RankRange range;
        private final CompletableFuture<Exit> exit = new CompletableFuture<>();
        private final List<SimulatedRank> ranks = new ArrayList<>();
        private @Nullable Connection link;
        private int number;
        private int stopped;
        private boolean ready;
        private long heartbeatAt =
                System.nanoTime() + ThreadLocalRandom.current().nextLong(HEARTBEAT_NANOS);

        LinkedJob(RankRange range) {
            this.range = range;
            for (int place = 0; place < range.size(); place++) {
                int from = place;
                ranks.add(new SimulatedRank(frame -> send(from, frame)));
            }
        }

        @Override
        public CompletableFuture<Exit> exit() {
            return exit;
        }

        @Override
        public void kill() {
            commands.add(this::end);
        }

        @Override
        public void onReady() {
            ready = true;
        }

        void begin(SocketChannel socket) {
            try {
                link = new Connection(socket, links, Payloads.MAX_BYTES, this);
                jobs.add(this);
            } catch (IOException e) {
                exit.complete(Exit.failed(e));
            }
        }

        void exchange(long now) {
            if (now - heartbeatAt >= 0 && number > 0) {
                heartbeatAt = now + HEARTBEAT_NANOS;
                IntStream.range(0, ranks.size()).forEach(place -> send(place, new Frame.Heartbeat()));
            }
            try {
                if (link != null && ready) {
                    ready = false;
                    link.read(packet -> take(packet, now));
                }
                if (link != null && !link.isFlushed()) {
                    link.flush();
                } else if (stopped == ranks.size()) {
                    end();
                }
            } catch (IOException hostHasGone) {
                end();
            }
        }

        private void take(Packet packet, long now) {
            number = packet.job();
            Frame frame = packet.frame();
            SimulatedRank rank = ranks.get(packet.rank());
            if (frame instanceof Frame.Welcome) {
                String host = "node" + (range.first() + packet.rank() - packet.rank() % MACHINE_RANKS);
                RankHardware hardware = new RankHardware(host, "", packet.rank() % MACHINE_RANKS, DEVICES);
                send(
                        packet.rank(),
                        new Frame.Ready(range.size(), host, 0, packet.rank(), null, List.of("wait"), hardware));
            } else if (frame instanceof Frame.Tasks tasks && rank.add(tasks.assignments(), now)) {
                running.add(rank);
            } else if (frame instanceof Frame.Recall) {
                rank.giveBack();
            } else if (frame instanceof Frame.Stop) {
                send(packet.rank(), new Frame.Stopped());
                stopped++;
            }
        }

        private void send(int place, Frame frame) {
            if (link != null) {
                link.send(Packet.of(number, place, frame));
            }
        }

        void end() {
            try (Connection open = link) {
                link = null;
                exit.complete(new Exit(stopped == ranks.size() ? 0 : 1, OptionalInt.empty(), ""));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
