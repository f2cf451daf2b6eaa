package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.wire.link.LinkConnector;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.remote.protocol.LinkTunnel;
import io.github.camelmpi.world.remote.protocol.PilotMessage;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A job that a pilot runs. To the world it connects as rank 0 would, and it passes the real rank 0's bytes on. */
final class RemoteJob implements Job {

    private final int launch;
    private final Map<String, String> link;
    private final Consumer<PilotMessage> pilot;
    private final BooleanSupplier lagging;
    private final LinkTunnel tunnel;
    private final CompletableFuture<Exit> exit = new CompletableFuture<>();

    /** Done while no bytes are left to pass on. */
    private volatile CompletableFuture<?> drained = CompletableFuture.completedFuture(true);

    /** @param link the variables with which rank 0 would find the world */
    RemoteJob(int launch, Map<String, String> link, Consumer<PilotMessage> pilot, BooleanSupplier lagging) {
        this.launch = launch;
        this.link = link;
        this.pilot = pilot;
        this.lagging = lagging;
        tunnel = new LinkTunnel(launch, pilot);
    }

    @Override
    public CompletableFuture<Exit> exit() {
        return exit;
    }

    @Override
    public void kill() {
        pilot.accept(new PilotMessage.Kill(launch));
    }

    @Override
    public boolean isLagging() {
        return lagging.getAsBoolean();
    }

    void accept(PilotMessage.OfLaunch message) {
        if (message instanceof PilotMessage.Connected) {
            drained =
                    CompletableFuture.runAsync(this::relay, work -> Daemons.start("camel-mpi-tunnel-" + launch, work));
        } else if (message instanceof PilotMessage.Exited exited) {
            Integer firstDead = exited.firstDead();
            end(new Exit(
                    exited.status(),
                    firstDead == null ? OptionalInt.empty() : OptionalInt.of(firstDead),
                    exited.output()));
        } else {
            tunnel.accept(message);
        }
    }

    /** Its machines are gone. */
    void abandon(String why) {
        end(Exit.failed(why));
    }

    private void end(Exit how) {
        tunnel.end();
        drained.whenComplete((done, error) -> exit.complete(how));
    }

    private void relay() {
        try {
            tunnel.run(LinkConnector.connect(link));
        } catch (IOException | InterruptedException e) {
            ClusterLog.LOG.debug("The world no longer takes launch {}", launch, e);
            kill();
        }
    }
}
