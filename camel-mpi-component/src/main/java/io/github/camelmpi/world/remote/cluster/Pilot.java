package io.github.camelmpi.world.remote.cluster;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.wire.link.LinkListener;
import io.github.camelmpi.wire.log.LogRecord;
import io.github.camelmpi.world.launch.ExternalLauncher;
import io.github.camelmpi.world.launch.LaunchOptions;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.remote.protocol.MessageStream;
import io.github.camelmpi.world.remote.protocol.PilotMessage;
import io.github.camelmpi.world.remote.protocol.ResumableChannel;
import io.github.camelmpi.world.remote.protocol.WorldFolder;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * The first process of a batch job. It launches MPI jobs on the job's machines as the host asks, and relays their links
 * and logs. It ends them and itself when the host gives the machines back, or stays away for too long.
 */
public final class Pilot {

    /** While more than this waits for the host, the ranks' log is dropped. */
    private static final long MOST_BACKLOG_BYTES = 32 << 20;

    private static final Duration TIME_TO_END = Duration.ofSeconds(8);
    private static final Duration FILE_LOOK = Duration.ofSeconds(2);

    private final WorldFolder folder;
    private final int number;
    private final ResumableChannel host = new ResumableChannel();
    private final Map<Integer, PilotLaunch> launches = new ConcurrentHashMap<>();
    private final AtomicLong droppedRecords = new AtomicLong();
    private @Nullable MessageStream agent;
    private @Nullable Launcher launcher;
    private volatile boolean heard;
    private volatile boolean quitting;
    private boolean signalled;

    private Pilot(WorldFolder folder, int number) {
        this.folder = folder;
        this.number = number;
    }

    /**
     * The arguments are the world's folder, this pilot's number, the milliseconds between signs of life, the milliseconds
     * for which the host may be silent, and whether the agent is on this machine.
     */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Pilot pilot = new Pilot(new WorldFolder(Path.of(arguments[0])), Integer.parseInt(arguments[1]));
        InetSocketAddress address = Boolean.parseBoolean(arguments[4])
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)
                : new InetSocketAddress(0);
        LinkListener listener = new LinkListener(address, pilot.folder.secret());
        Runtime.getRuntime().addShutdownHook(new Thread(pilot::end));
        Daemons.start("camel-mpi-pilot-listener", () -> pilot.listen(listener));
        String addresses = listener.addresses();
        AtomicFile.write(pilot.folder.address(pilot.number), out -> out.write(addresses));

        pilot.keepAlive(Long.parseLong(arguments[2]), Long.parseLong(arguments[3]));
        pilot.quit();
    }

    /** The staged jars, which the agent, the pilots and the ranks all run. */
    static List<Path> classPath() {
        return Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    /** Returns when the host is gone. It counts its own turns rather than time, since Slurm may suspend it. */
    private void keepAlive(long intervalMillis, long graceMillis) throws InterruptedException {
        long turnsPerLook = Math.max(1, FILE_LOOK.toMillis() / intervalMillis);
        for (long turn = 1, silent = 0; silent * intervalMillis < graceMillis; turn++) {
            Thread.sleep(intervalMillis);
            host.keepAlive();
            silent = heard ? 0 : silent + 1;
            heard = false;
            if (silent > 0 && turn % turnsPerLook == 0 && Files.notExists(folder.script(number))) {
                return;
            }
        }
        System.err.println("camel-mpi: the host has been silent for longer than reconnectTimeout, so the job ends");
    }

    private void listen(LinkListener listener) {
        try {
            while (true) {
                MessageStream next = MessageStream.over(Objects.requireNonNull(listener.admit(() -> false)));
                replaceAgent(next);
                Daemons.start("camel-mpi-pilot", () -> serve(next));
            }
        } catch (IOException e) {
            System.err.println("camel-mpi: the job cannot listen for its host any more: " + e);
        }
    }

    /** The newest connection counts, as the one before may be dead without having closed. */
    private synchronized void replaceAgent(MessageStream next) {
        if (agent != null) {
            agent.close();
        }
        agent = next;
        host.attach(next::send);
    }

    private void serve(MessageStream connection) {
        try (connection) {
            while (true) {
                accept(connection.receive());
            }
        } catch (IOException dropped) {
            synchronized (this) {
                if (connection.equals(agent)) {
                    host.attach(null);
                }
            }
        }
    }

    private synchronized void accept(byte[] segment) {
        heard = true;
        PilotMessage message = host.receive(segment).orElse(null);
        if (message instanceof PilotMessage.Launch launch && !signalled) {
            PilotLaunch started = new PilotLaunch(launch, this::send);
            launches.put(launch.launch(), started);
            started.start(() -> launcherFor(launch), () -> launches.remove(launch.launch()));
        } else if (message instanceof PilotMessage.OfLaunch ofLaunch) {
            Optional.ofNullable(launches.get(ofLaunch.launch())).ifPresent(launch -> launch.accept(ofLaunch));
        } else if (message instanceof PilotMessage.Quit) {
            Daemons.start("camel-mpi-pilot-quit", this::quit);
        }
    }

    private synchronized Launcher launcherFor(PilotMessage.Launch launch) {
        if (launcher == null) {
            LaunchOptions options = launch.options().sharing(folder.path());
            launcher = new ExternalLauncher(options, options.layout(), Pilot::classPath, launch.firstRank(), this::log);
        }
        return launcher;
    }

    /** What ranks say after the signal is only about the signal. */
    private synchronized void send(PilotMessage message) {
        if (!signalled) {
            host.send(message);
        }
    }

    private void log(LogRecord record) {
        if (host.unacknowledgedBytes() > MOST_BACKLOG_BYTES) {
            droppedRecords.incrementAndGet();
            return;
        }
        long dropped = droppedRecords.getAndSet(0);
        if (dropped > 0) {
            String text = dropped + " lines of the ranks' output were dropped, as the link could not take them";
            send(new PilotMessage.Log(new LogRecord(Level.WARN, Pilot.class.getName(), text)));
        }
        send(new PilotMessage.Log(record));
    }

    private void quit() {
        quitting = true;
        System.exit(0);
    }

    /** Runs as the JVM shuts down, be it for a signal or by choice. */
    private void end() {
        synchronized (this) {
            if (!quitting) {
                host.send(new PilotMessage.Signalled());
            }
            signalled = true;
        }
        launches.values().forEach(PilotLaunch::kill);
        long deadline = System.nanoTime() + TIME_TO_END.toNanos();
        do {
            LockSupport.parkNanos(50_000_000);
        } while (!launches.isEmpty() && System.nanoTime() - deadline < 0);
    }
}
