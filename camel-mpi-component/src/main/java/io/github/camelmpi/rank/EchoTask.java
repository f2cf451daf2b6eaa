package io.github.camelmpi.rank;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import org.jspecify.annotations.Nullable;

/** The built-in task {@code echo}. */
final class EchoTask implements Task<@Nullable Object, @Nullable Object> {

    @Override
    @SuppressWarnings("NullAway") // it does not follow nullness through type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) {
        return input;
    }
}
