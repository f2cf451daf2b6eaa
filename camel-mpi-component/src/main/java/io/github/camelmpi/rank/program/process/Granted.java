package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.wire.frame.ResourceGrant;
import org.jspecify.annotations.Nullable;

/** The context of a run that may have been given cores and devices of its own, or other ranks to work with. */
public interface Granted {
    @Nullable
    ResourceGrant grant();

    /** Whether no other rank runs it, which is known without making its communicator. */
    boolean isAlone();

    static @Nullable ResourceGrant of(TaskContext context) {
        return context instanceof Granted granted ? granted.grant() : null;
    }
}
