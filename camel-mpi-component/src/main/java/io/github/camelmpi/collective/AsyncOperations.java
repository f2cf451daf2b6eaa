package io.github.camelmpi.collective;

import io.github.camelmpi.api.CollectiveException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a task's asynchronous operations one after another, and knows whether the task is waiting for them. */
final class AsyncOperations {

    private final Executor executor;
    private volatile @Nullable Thread thread;
    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    private volatile @Nullable CompletableFuture<?> awaited;

    /** @param executor has one thread */
    AsyncOperations(Executor executor) {
        this.executor = executor;
    }

    synchronized <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> operations) {
        CompletableFuture<T> result = new Result<>();
        Runnable work = () -> {
            thread = Thread.currentThread();
            try {
                result.complete(operations.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        };
        last = CompletableFuture.runAsync(work, executor);
        return result;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isCurrentThread() {
        return Thread.currentThread() == thread;
    }

    /** Whether the rank as a whole stands still while the calling thread waits. */
    boolean blocksWholeRank() {
        CompletableFuture<?> wanted = awaited;
        return !isCurrentThread() || (wanted != null && !wanted.isDone());
    }

    /** Waits for the operations submitted so far, unless called by one of them. */
    void drain() {
        while (!last.isDone() && !isCurrentThread()) {
            await(last);
        }
    }

    /** As {@link #drain}, through any interrupt; for operations that were told to stop. */
    void drainStopped() {
        while (!last.isDone() && !isCurrentThread()) {
            last.join();
        }
    }

    private void await(CompletableFuture<?> future) {
        try {
            awaitInterruptibly(future);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CollectiveException("interrupted while waiting for an asynchronous collective", false);
        }
    }

    private void awaitInterruptibly(CompletableFuture<?> future) throws InterruptedException {
        if (future.isDone()) {
            return;
        }
        CountDownLatch done = new CountDownLatch(1);
        future.whenComplete((value, failure) -> done.countDown());
        awaited = future;
        try {
            done.await();
        } finally {
            awaited = null;
        }
    }

    /** A future whose waits are known to {@link #blocksWholeRank}, and whose {@code join} gives way to a task's timeout. */
    private final class Result<T extends @Nullable Object> extends CompletableFuture<T> {

        @Override
        public T join() {
            await(this);
            return super.join();
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            awaitInterruptibly(this);
            return super.get();
        }

        @Override
        public <U> CompletableFuture<U> newIncompleteFuture() {
            return new Result<>();
        }
    }
}
