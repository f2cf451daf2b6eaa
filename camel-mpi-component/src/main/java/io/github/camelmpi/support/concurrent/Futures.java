package io.github.camelmpi.support.concurrent;

import io.github.camelmpi.api.MpiException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Waits for futures. */
public final class Futures {

    private Futures() {}

    /** Waits, and throws the future's own failure rather than a wrapper. An interrupt cancels the future. */
    public static <T> T await(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            future.cancel(true);
            Thread.currentThread().interrupt();
            throw new MpiException("interrupted while waiting for the ranks", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new MpiException(String.valueOf(e.getCause()), e.getCause());
        }
    }
}
