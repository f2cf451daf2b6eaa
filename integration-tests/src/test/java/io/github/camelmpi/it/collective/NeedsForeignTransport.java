package io.github.camelmpi.it.collective;

import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import org.opentest4j.TestAbortedException;

/** Skips a class where the build lacks the foreign transport, since jqwik takes a failed assumption for an error. */
final class NeedsForeignTransport implements SkipExecutionHook {

    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
        try {
            Platforms.foreignJdk();
            return SkipResult.doNotSkip();
        } catch (TestAbortedException lacking) {
            return SkipResult.skip(lacking.getMessage());
        }
    }
}
