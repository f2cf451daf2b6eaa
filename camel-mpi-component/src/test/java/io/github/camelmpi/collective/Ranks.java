package io.github.camelmpi.collective;

import static org.awaitility.Awaitility.await;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.threads.ThreadTransport;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** A few ranks as threads, without a world around them. */
final class Ranks implements AutoCloseable {

    interface Part {
        Object play(CollectiveSession session, int rank) throws Exception;
    }

    final List<CollectiveRuntime> ranks;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLongArray polls;
    private long runs;

    Ranks(int size) {
        this(size, Duration.ZERO);
    }

    Ranks(int size, Duration timeout) {
        polls = new AtomicLongArray(size);
        ranks = ThreadTransport.create(size).stream()
                .map(transport -> new CollectiveRuntime(counted(transport.world()), timeout, (key, members) -> {}))
                .toList();
    }

    /** Waits until every rank has looked for messages twice more, and so has acted on all that had reached it. */
    void awaitPolls() {
        for (int next = 0; next < polls.length(); next++) {
            int rank = next;
            long wanted = polls.get(rank) + 2;
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> polls.get(rank) >= wanted);
        }
    }

    private Channel counted(Channel channel) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            Object result = method.invoke(channel, arguments);
            if (method.getName().equals("probe") && result == null) {
                polls.incrementAndGet(channel.rank());
            }
            return result instanceof Channel duplicate ? counted(duplicate) : result;
        };
        return (Channel) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Channel.class}, handler);
    }

    /** What each rank returns or throws. */
    List<CompletableFuture<Object>> start(Part part) {
        long id = runs++;
        List<Integer> all = IntStream.range(0, ranks.size()).boxed().toList();
        return all.stream()
                .map(rank -> CompletableFuture.supplyAsync(
                        () -> play(part, ranks.get(rank).enter(id, all), rank), threads))
                .toList();
    }

    List<Object> run(Part part) {
        return start(part).stream().map(CompletableFuture::join).toList();
    }

    private static Object play(Part part, CollectiveSession session, int rank) {
        try {
            Object result = part.play(session, rank);
            session.leave(null);
            return result;
        } catch (Exception | AssertionError e) {
            session.leave(e);
            return e;
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        ranks.parallelStream().forEach(CollectiveRuntime::close);
    }
}
