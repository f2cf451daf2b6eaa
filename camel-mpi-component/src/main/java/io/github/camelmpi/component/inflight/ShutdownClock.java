package io.github.camelmpi.component.inflight;

import java.time.Duration;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.spi.ShutdownStrategy;
import org.apache.camel.support.SimpleEventNotifierSupport;
import org.jspecify.annotations.Nullable;

/** What is left of Camel's shutdown timeout. Routes stop before components, and the two must share the one timeout. */
public final class ShutdownClock extends SimpleEventNotifierSupport {

    private volatile @Nullable Long since;

    public ShutdownClock() {
        // With any notifier that wants them, Camel makes events for every exchange.
        setupIgnore(true);
        setIgnoreCamelContextEvents(false);
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof CamelEvent.CamelContextStoppingEvent) {
            since = System.nanoTime();
        }
    }

    /** For a component that stops on its own, the first call starts the clock. */
    public Duration left(CamelContext context) {
        Long start = since;
        if (start == null) {
            start = System.nanoTime();
            since = start;
        }
        ShutdownStrategy strategy = context.getShutdownStrategy();
        long timeout = strategy.getTimeUnit().toNanos(strategy.getTimeout());
        return Duration.ofNanos(Math.max(0, timeout - (System.nanoTime() - start)));
    }

    public void reset() {
        since = null;
    }
}
