package io.github.camelmpi.collective;

import io.github.camelmpi.transport.threads.ThreadTransport;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** A few ranks as threads, without a world around them. */
final class Ranks implements AutoCloseable {

    interface Part {
        Object play(CollectiveSession work, int rank) throws Exception;
    }

    final List<CollectiveRuntime> ranks;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private long works;

    Ranks(int size) {
        this(size, Duration.ZERO);
    }

    Ranks(int size, Duration timeout) {
        ranks = ThreadTransport.create(size).stream()
                .map(transport -> new CollectiveRuntime(transport.world(), timeout, (key, members) -> {}))
                .toList();
    }

    /** What each rank returns or throws. */
    List<CompletableFuture<Object>> start(Part part) {
        long id = works++;
        List<Integer> all = IntStream.range(0, ranks.size()).boxed().toList();
        return all.stream()
                .map(rank -> CompletableFuture.supplyAsync(
                        () -> play(part, ranks.get(rank).enter(id, all), rank), threads))
                .toList();
    }

    List<Object> run(Part part) {
        return start(part).stream().map(CompletableFuture::join).toList();
    }

    private static Object play(Part part, CollectiveSession work, int rank) {
        try {
            Object result = part.play(work, rank);
            work.leave(null);
            return result;
        } catch (Exception | AssertionError e) {
            work.leave(e);
            return e;
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        ranks.parallelStream().forEach(CollectiveRuntime::close);
    }
}
