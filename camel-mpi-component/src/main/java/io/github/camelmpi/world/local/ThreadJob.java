package io.github.camelmpi.world.local;

import io.github.camelmpi.rank.Rank;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.world.launch.Job;
import java.io.EOFException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Ranks that are threads of this process. */
final class ThreadJob implements Job {

    private final CompletableFuture<Exit> exit = new CompletableFuture<>();
    private final Queue<String> errors = new ConcurrentLinkedQueue<>();
    private final AtomicInteger running = new AtomicInteger();
    private volatile boolean orderly = true;

    static ThreadJob start(List<Transport> transports, Map<String, String> environment) {
        ThreadJob job = new ThreadJob();
        job.running.set(transports.size());
        for (Transport transport : transports) {
            Daemons.start("camel-mpi-rank-" + transport.world().rank(), () -> job.serve(transport, environment));
        }
        return job;
    }

    @Override
    public CompletableFuture<Exit> exit() {
        return exit;
    }

    /** A thread cannot be killed. These end because the host has closed the link, and leave a stuck task behind. */
    @Override
    public void kill() {}

    private void serve(Transport transport, Map<String, String> environment) {
        try {
            Rank.serve(transport, environment, this::lost);
        } catch (RuntimeException | Error e) {
            lost(e);
        } finally {
            if (running.decrementAndGet() == 0) {
                exit.complete(new Exit(orderly ? 0 : 1, OptionalInt.empty(), String.join("\n", errors)));
            }
        }
    }

    private void lost(Throwable cause) {
        orderly = false;
        if (!(cause instanceof EOFException)) {
            errors.add(cause.toString());
        }
    }
}
