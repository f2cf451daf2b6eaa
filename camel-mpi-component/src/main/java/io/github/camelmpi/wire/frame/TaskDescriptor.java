package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.Slice;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which task to run, and how. Neighbouring assignments in a frame that share one instance carry it once.
 *
 * @param name what logs call it, which differs from {@code task} if that is its runner
 * @param timeoutNanos 0 for none
 * @param headers an encoded map, or empty
 * @param members the ranks that run it together, or empty for a task on one rank
 */
public record TaskDescriptor(
        String task,
        String name,
        long timeoutNanos,
        Slice headers,
        Map<String, String> variables,
        @Nullable String logDirectory,
        List<Integer> members,
        @Nullable ResourceGrant grant) {

    public TaskDescriptor inGroup(List<Integer> ranks, @Nullable ResourceGrant given) {
        return new TaskDescriptor(task, name, timeoutNanos, headers, variables, logDirectory, ranks, given);
    }
}
