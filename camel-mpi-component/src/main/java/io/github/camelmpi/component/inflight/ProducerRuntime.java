package io.github.camelmpi.component.inflight;

import io.github.camelmpi.api.WorldUnavailableException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.ThreadPoolProfileBuilder;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.spi.ManagementStrategy;
import org.apache.camel.util.concurrent.ThreadPoolRejectedPolicy;

/** What a started component's producers share: the exchanges in flight, and the threads that serve them. */
public final class ProducerRuntime {

    /** How many exchanges may have blocking work under way, such as reading a scatter. Further ones queue. */
    private static final int BACKGROUND_THREADS = 256;

    private static final Duration LAST_STEPS = Duration.ofSeconds(5);
    private static final long WATCH_MILLIS = 250;

    private final ExecutorServiceManager executors;
    private final ManagementStrategy management;
    private final RouteStops routeStops;
    private final ExecutorService resumePool;
    private final ExecutorService backgroundPool;
    private final ScheduledExecutorService watcher;
    private final Resumer resumer;
    private final InFlightExchanges inFlight;

    public ProducerRuntime(
            Object owner, CamelContext context, int resumeThreads, int maxInFlight, IntSupplier lowerLimit) {
        this.executors = context.getExecutorServiceManager();
        this.management = context.getManagementStrategy();
        this.resumePool = executors.newCachedThreadPool(owner, "MpiResume");
        this.backgroundPool = executors.newThreadPool(
                owner,
                "MpiBackground",
                new ThreadPoolProfileBuilder("MpiBackground")
                        .poolSize(BACKGROUND_THREADS)
                        .maxPoolSize(BACKGROUND_THREADS)
                        .maxQueueSize(-1)
                        .keepAliveTime(5L)
                        .allowCoreThreadTimeOut(true)
                        .rejectedPolicy(ThreadPoolRejectedPolicy.Abort)
                        .build());
        this.resumer = new Resumer(resumePool, resumeThreads);
        this.inFlight = new InFlightExchanges(maxInFlight, lowerLimit);
        watcher = executors.newSingleThreadScheduledExecutor(owner, "MpiWatch");
        watcher.scheduleWithFixedDelay(inFlight::abortGivenUp, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        routeStops = new RouteStops(inFlight);
        management.addEventNotifier(routeStops);
    }

    Resumer resumer() {
        return resumer;
    }

    public InFlightExchanges inFlight() {
        return inFlight;
    }

    /** Runs work that blocks. Cancelling the future interrupts it. */
    public <T> CompletableFuture<T> inBackground(Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        try {
            Future<?> running = backgroundPool.submit(() -> {
                try {
                    result.complete(work.call());
                } catch (Throwable e) {
                    result.completeExceptionally(e);
                }
            });
            result.whenComplete((value, error) -> running.cancel(result.isCancelled()));
        } catch (RejectedExecutionException e) {
            result.completeExceptionally(new WorldUnavailableException("the mpi component has stopped", e));
        }
        return result;
    }

    /** Waits up to {@code patience} for the open exchanges, then fails the rest and any that come later. */
    public void drain(Duration patience) {
        inFlight.drain(patience);
        inFlight.close();
        String reason = "the mpi component stopped, and the work did not finish within Camel's shutdown timeout";
        inFlight.abort(null, null, () -> new WorldUnavailableException(reason));
    }

    /** Lets the last exchanges complete, and ends the threads. */
    public void close() {
        inFlight.drain(LAST_STEPS);
        resumer.close();
        management.removeEventNotifier(routeStops);
        executors.shutdownNow(watcher);
        executors.shutdownGraceful(backgroundPool, LAST_STEPS.toMillis());
        executors.shutdownGraceful(resumePool, LAST_STEPS.toMillis());
    }
}
