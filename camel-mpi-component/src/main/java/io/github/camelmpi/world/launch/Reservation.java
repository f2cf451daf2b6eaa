package io.github.camelmpi.world.launch;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The machines of one job, from the request for them until they are given back. Any thread; nothing blocks. */
public interface Reservation {

    sealed interface Status {

        /** Its id in the batch system, once it has one. */
        @Nullable
        String batchId();
    }

    /** @param reason a sentence that says what it waits for */
    record Pending(@Nullable String batchId, String reason) implements Status {}

    /** @param endsAt the {@link System#nanoTime} of its wall time, if it has one */
    record Granted(@Nullable String batchId, Launcher launcher, OptionalLong endsAt) implements Status {}

    /** Its jobs end after this has become the status. */
    record Ended(@Nullable String batchId, Cause cause, String reason) implements Status {}

    enum Cause {
        /** It was given back. */
        RELEASED,
        /** By its wall time, a pre-emption or a cancellation. */
        REVOKED,
        /** The batch system refused the request, or cancelled it before it started. */
        REJECTED,
        /** The login node could not be reached. */
        UNREACHABLE,
        /** Ranks could not be run on the machines. */
        FAILED
    }

    /** Where reservations come from. */
    interface Source extends AutoCloseable {

        /** Asks for machines for these ranks. */
        Reservation reserve(RankRange ranks);

        /** Gives back all that it still has, and waits for that. */
        @Override
        void close();
    }

    Status status();

    /**
     * Gives the machines back, or withdraws the request. It may be called twice.
     *
     * @param faulty whether later requests should avoid these machines
     */
    void release(boolean faulty);
}
