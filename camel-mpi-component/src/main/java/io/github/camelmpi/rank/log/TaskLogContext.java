package io.github.camelmpi.rank.log;

import io.github.camelmpi.wire.frame.Assignment;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Keeps the running task's name and its exchange's id in the MDC of a rank's task thread. */
public final class TaskLogContext {

    private static final String TASK = "mpi.task";

    /** Camel's own key, so that one pattern serves the host's lines and the ranks'. */
    private static final String EXCHANGE = "camel.exchangeId";

    /** Null for ranks in the host's process, which have the application's. */
    private final @Nullable RankMdc own = MDC.getMDCAdapter() instanceof RankMdc mdc ? mdc : null;

    /** Call it on the task thread, with null once that is idle. */
    public void setRunning(@Nullable Assignment task) {
        if (own != null) {
            own.setRunning(task);
        } else {
            MDC.remove(TASK);
            MDC.remove(EXCHANGE);
            entries(task).forEach(MDC::put);
        }
    }

    static Map<String, String> entries(@Nullable Assignment task) {
        if (task == null) {
            return Map.of();
        }
        String name = task.descriptor().name();
        return task.exchangeId().length() == 0
                ? Map.of(TASK, name)
                : Map.of(TASK, name, EXCHANGE, task.exchangeId().text());
    }
}
