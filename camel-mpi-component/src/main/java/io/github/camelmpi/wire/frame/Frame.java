package io.github.camelmpi.wire.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message between the host and a rank. Frames between those two arrive in the order sent. */
public sealed interface Frame {

    /** To a rank, first of all. The numbers of its job start at {@code firstRank}. */
    record Welcome(RankSettings settings, int firstRank, int worldSize) implements Frame {}

    /** To a rank: queue these. */
    record Tasks(List<Assignment> assignments) implements Frame {}

    /** To a rank: give back every task that has not started. It answers with {@link Returned}. */
    record Recall() implements Frame {}

    /** To a rank: give back or interrupt these. */
    record Cancel(long[] ids) implements Frame {}

    /** To a rank: ask this running task to stop, and interrupt it if it has not after that long. */
    record StopEarly(long id, long graceNanos) implements Frame {}

    /** To a rank: close the tasks, answer with {@link Stopped} and finalise. */
    record Stop() implements Frame {}

    /** From rank 0 to the others: the host is gone, so end at once. */
    record Halt() implements Frame {}

    /** Either way: a sign of life. */
    record Heartbeat() implements Frame {}

    /** Either way: a communicator has a key. */
    record Named(String key, List<Integer> members) implements Frame {}

    /** To the host: the rank can take tasks. */
    record Ready(
            int size,
            String host,
            long pid,
            int localRank,
            @Nullable String device,
            List<String> tasks,
            RankHardware hardware)
            implements Frame {}

    /** To the host: the rank could not load its tasks. */
    record NotReady(String reason) implements Frame {}

    /** To the host: finished tasks, in the order they ran. */
    record Results(List<Result> results) implements Frame {}

    /** To the host: tasks that never started. */
    record Returned(long[] ids) implements Frame {}

    /** To the host: how far the running task has come. */
    record Progress(long id, long done, long total) implements Frame {}

    /** To the host: a point of the running task's learning curve. */
    record Report(long id, long step, double loss) implements Frame {}

    /** To the host: the running task was interrupted and does not stop. */
    record Stuck(long id) implements Frame {}

    /**
     * To the host: something for its log, which takes each subject once.
     *
     * @param spoilsResults whether results that were delivered before may be wrong
     */
    record Notice(String subject, String text, boolean spoilsResults) implements Frame {}

    /** To the host, last of all. */
    record Stopped() implements Frame {}
}
