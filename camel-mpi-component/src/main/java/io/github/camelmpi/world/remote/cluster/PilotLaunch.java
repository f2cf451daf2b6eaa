package io.github.camelmpi.world.remote.cluster;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.wire.link.LinkListener;
import io.github.camelmpi.wire.link.Secret;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.LaunchDirectory;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.remote.protocol.LinkTunnel;
import io.github.camelmpi.world.remote.protocol.PilotMessage;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One MPI job that a pilot runs for the host. To its rank 0, the pilot is the host. */
final class PilotLaunch {

    /** Slurm signals the ranks and the pilot together, and a rank's death must not be the first that the host hears. */
    private static final long SIGNAL_GRACE_MILLIS = 500;

    private final PilotMessage.Launch request;
    private final Consumer<PilotMessage> host;
    private final LinkTunnel tunnel;
    private final CompletableFuture<Job> job = new CompletableFuture<>();

    PilotLaunch(PilotMessage.Launch request, Consumer<PilotMessage> host) {
        this.request = request;
        this.host = host;
        tunnel = new LinkTunnel(request.launch(), host);
    }

    void start(Supplier<Launcher> launcher, Runnable whenEnded) {
        Daemons.start("camel-mpi-launch-" + request.launch(), () -> {
            Job.Exit exit = run(launcher);
            whenEnded.run();
            if (exit.status() != 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(SIGNAL_GRACE_MILLIS));
            }
            Integer firstDead = exit.firstDead().isPresent() ? exit.firstDead().getAsInt() : null;
            host.accept(new PilotMessage.Exited(request.launch(), exit.status(), firstDead, exit.output()));
        });
    }

    void accept(PilotMessage.OfLaunch message) {
        if (message instanceof PilotMessage.Kill) {
            kill();
        } else {
            tunnel.accept(message);
        }
    }

    void kill() {
        job.thenAccept(Job::kill);
        tunnel.end();
    }

    private Job.Exit run(Supplier<Launcher> launcher) {
        try (LaunchDirectory directory = LaunchDirectory.create()) {
            SocketChannel link = launch(launcher.get(), directory.path());
            if (link != null) {
                host.accept(new PilotMessage.Connected(request.launch()));
                tunnel.run(link);
            }
            return job.join().exit().join();
        } catch (IOException | InterruptedException | RuntimeException e) {
            job.thenAccept(Job::kill);
            return Job.Exit.failed(e);
        }
    }

    private @Nullable SocketChannel launch(Launcher launcher, Path directory) throws IOException {
        try (LinkListener listener = LinkListener.forJob(launcher.mayBeRemote(), directory, Secret.random())) {
            Job started = launcher.launch(request.ranks(), directory, listener.variables());
            job.complete(started);
            return listener.admit(started.exit()::isDone);
        }
    }
}
