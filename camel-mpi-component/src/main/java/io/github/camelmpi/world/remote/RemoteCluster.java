package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Reservation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Machines that a world gets through an agent: batch jobs, or the login node and what its mpirun reaches. */
public final class RemoteCluster implements Reservation.Source {

    /** How long a stopping world waits for its pilots to quit, before it cancels their jobs. */
    private static final Duration TIME_TO_QUIT = Duration.ofSeconds(5);

    private final ClusterConnection connection;
    private final BatchSystem batch;
    private final Map<PilotReservation, Thread> reservations = new ConcurrentHashMap<>();
    private int pilots;

    public RemoteCluster(RemoteSettings settings, Staging staging) {
        connection = new ClusterConnection(settings, staging);
        batch = settings.sbatch() == null ? BatchSystem.none(connection) : new Slurm(connection, settings.sbatch());
    }

    ClusterConnection connection() {
        return connection;
    }

    @Override
    public Reservation reserve(RankRange ranks) {
        RemoteSettings settings = connection.settings();
        RankRange room = settings.sbatch() != null
                ? ranks
                : new RankRange(0, Objects.requireNonNull(settings.launch().ranks()));
        PilotReservation reservation = new PilotReservation(++pilots, ranks, room, connection, batch);
        Thread thread = Daemons.create("camel-mpi-pilot-" + pilots, () -> {
            reservation.run();
            reservations.remove(reservation);
        });
        reservations.put(reservation, thread);
        thread.start();
        return reservation;
    }

    @Override
    public void close() {
        reservations.keySet().forEach(reservation -> reservation.release(false));
        long deadline = System.nanoTime() + TIME_TO_QUIT.toNanos();
        try {
            for (Thread thread : connection.isUp() ? reservations.values() : List.<Thread>of()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connection.close();
    }
}
