package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What starts a pilot's script on the cluster. Its methods block. */
interface BatchSystem {

    enum Phase {
        PENDING,
        RUNNING,
        /** Its processes are stopped until it is resumed. */
        SUSPENDED,
        /** It is ending, and why is not known yet. */
        ENDING,
        /** It was ended from outside: by its wall time, a pre-emption or a cancellation. */
        REVOKED,
        /** It has ended for any other reason. */
        ENDED,
        /** The system does not say. */
        UNKNOWN
    }

    /**
     * @param words what the system says of it, to follow its name in a sentence
     * @param endsAt the {@link System#nanoTime} of its wall time, if it has one
     */
    record JobState(Phase phase, String words, String nodes, OptionalLong endsAt) {

        static final JobState UNKNOWN = new JobState(Phase.UNKNOWN, "is in an unknown state", "", OptionalLong.empty());
    }

    /** The system has refused a job, and the message has its words. */
    final class RejectedException extends MpiException {
        RejectedException(String message) {
            super(message);
        }
    }

    /** Returns the job's id, if the system has ids. */
    Optional<String> submit(int pilot, int ranks, byte[] script);

    /** A job's state, as it was at most so long ago. */
    default JobState state(String id, Duration age) {
        return JobState.UNKNOWN;
    }

    /** The job is of no more interest. Later ones avoid these nodes. */
    default void forget(String id, List<String> faultyNodes) {}

    /** Starts scripts on the login node itself. */
    static BatchSystem none(ClusterConnection cluster) {
        return (pilot, ranks, script) -> {
            AgentMessage.Reply reply = cluster.run(cluster.script().call("submit", pilot, "detach"), script);
            if (reply.status() != 0) {
                throw new RejectedException("cannot start the ranks on the login node: " + reply.errors());
            }
            return Optional.empty();
        };
    }
}
