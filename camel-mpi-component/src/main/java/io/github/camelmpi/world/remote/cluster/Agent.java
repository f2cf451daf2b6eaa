package io.github.camelmpi.world.remote.cluster;

import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.wire.link.LinkConnector;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import io.github.camelmpi.world.remote.protocol.MessageStream;
import io.github.camelmpi.world.remote.protocol.WorldFolder;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/**
 * The host's hands on the login node, over the standard streams of one ssh connection. It runs commands and relays to
 * pilots. It keeps nothing that matters, so the next connection may start another, even on another login node.
 */
public final class Agent {

    private static final int MOST_SILENT_SECONDS = 60;
    private static final Duration LEASE_RENEWAL = Duration.ofSeconds(2);
    private static final Duration STAGED_RENEWAL = Duration.ofHours(12);
    private static final int LONGEST_LOOK_MILLIS = 1000;

    private final WorldFolder folder;
    private final MessageStream host;
    private final Map<Integer, MessageStream> pilots = new ConcurrentHashMap<>();
    private final ExecutorService workers =
            Executors.newCachedThreadPool(work -> Daemons.create("camel-mpi-agent", work));
    private volatile boolean pinged;

    private Agent(WorldFolder folder, MessageStream host) {
        this.folder = folder;
        this.host = host;
    }

    /** The argument is the world's folder. */
    public static void main(String[] arguments) {
        System.out.println(AgentMessage.GREETING);
        System.out.flush();
        MessageStream host = new MessageStream(System.in, new FileOutputStream(FileDescriptor.out), () -> {});
        Agent agent = new Agent(new WorldFolder(Path.of(arguments[0])), host);
        Daemons.start("camel-mpi-agent-watch", agent::watchHost);
        Daemons.start("camel-mpi-agent-lease", agent::renewLease);
        try {
            while (true) {
                agent.accept(AgentMessage.decode(host.receive()));
            }
        } catch (IOException hostIsGone) {
            System.exit(0);
        }
    }

    private void accept(AgentMessage message) {
        if (message instanceof AgentMessage.Relay relay) {
            Optional.ofNullable(pilots.get(relay.pilot())).ifPresent(pilot -> pilot.send(relay.segment()));
        } else if (message instanceof AgentMessage.Run run) {
            workers.execute(() -> host.send(ShellCall.run(run, workers).encode()));
        } else if (message instanceof AgentMessage.Attach attach) {
            workers.execute(() -> {
                String reason = relay(attach.pilot());
                host.send(new AgentMessage.Detached(attach.pilot(), reason, !isAwaited(attach.pilot())).encode());
            });
        } else {
            pinged = true;
            host.send(message.encode());
        }
    }

    /** Waits for the pilot, and passes on what it says. Returns why that has ended. */
    private String relay(int number) {
        try {
            long millis = 20;
            while (!Files.exists(folder.address(number)) && isAwaited(number)) {
                Thread.sleep(millis);
                millis = Math.min(LONGEST_LOOK_MILLIS, millis + 10);
            }
            if (!isAwaited(number)) {
                return "its script has ended";
            }
            String addresses = Files.readString(folder.address(number));
            try (MessageStream pilot = MessageStream.over(
                    LinkConnector.connect(addresses, folder.secret(), "the login node cannot reach it"))) {
                pilots.put(number, pilot);
                host.send(new AgentMessage.Attached(number).encode());
                while (true) {
                    host.send(new AgentMessage.Relay(number, pilot.receive()).encode());
                }
            } finally {
                pilots.remove(number);
            }
        } catch (IOException | InterruptedException e) {
            return Objects.requireNonNullElse(e.getMessage(), "its connection has closed");
        }
    }

    private boolean isAwaited(int pilot) {
        return Files.exists(folder.script(pilot)) && !Files.exists(folder.ended(pilot));
    }

    /** sshd may take hours to notice a dead connection. */
    private void watchHost() {
        long heard = -1;
        for (int silent = 0; silent < MOST_SILENT_SECONDS; ) {
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            silent = host.bytesRead() == heard ? silent + 1 : 0;
            heard = host.bytesRead();
            // A pilot whose machine has vanished never closes its connection.
            pilots.forEach((number, pilot) -> {
                if (!Files.exists(folder.script(number))) {
                    pilot.close();
                }
            });
        }
        System.exit(0);
    }

    /** The lease is replaced rather than touched, since only a change to its folder makes NFS look for new files there. */
    private void renewLease() {
        Instant stagedAt = Instant.now();
        while (true) {
            LockSupport.parkNanos(LEASE_RENEWAL.toNanos());
            try {
                if (pinged) {
                    pinged = false;
                    Path fresh = folder.path()
                            .resolve("lease-" + ProcessHandle.current().pid());
                    Files.move(
                            Files.write(fresh, Files.readAllBytes(folder.lease())),
                            folder.lease(),
                            StandardCopyOption.ATOMIC_MOVE);
                }
                if (stagedAt.plus(STAGED_RENEWAL).isBefore(Instant.now())) {
                    stagedAt = Instant.now();
                    for (Path jar : Pilot.classPath()) {
                        Files.setLastModifiedTime(jar, FileTime.from(stagedAt));
                    }
                }
            } catch (IOException e) {
                System.err.println("cannot renew the lease in " + folder.path() + ": " + FileErrors.reason(e));
            }
        }
    }
}
