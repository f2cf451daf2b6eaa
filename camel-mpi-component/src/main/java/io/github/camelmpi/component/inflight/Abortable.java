package io.github.camelmpi.component.inflight;

import io.github.camelmpi.api.MpiException;
import org.jspecify.annotations.Nullable;

/** An exchange's unfinished work, as {@code mpi:cancel} and a stopping component see it. Any thread may call it. */
public interface Abortable {

    /** The name that the exchange gave its work, in a header. */
    @Nullable
    String key();

    @Nullable
    String task();

    /** Cancels the work and fails the exchange. Returns false if it was too late. */
    boolean abort(MpiException reason);
}
