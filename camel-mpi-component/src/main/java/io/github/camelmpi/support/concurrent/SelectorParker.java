package io.github.camelmpi.support.concurrent;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicInteger;

/** Parks one thread until a socket is ready or another thread unparks it, which costs nothing while it is running. */
public final class SelectorParker implements Closeable {

    private static final int RUNNING = 0;
    private static final int PERMIT = 1;
    private static final int PARKED = 2;

    private final Selector selector = Selector.open();
    private final AtomicInteger state = new AtomicInteger();

    public SelectorParker() throws IOException {}

    public Selector selector() {
        return selector;
    }

    /** Ends the present park, or else the next. Any thread may call it. */
    public void unpark() {
        if (state.get() != PERMIT && state.getAndSet(PERMIT) == PARKED) {
            selector.wakeup();
        }
    }

    /** Parks for at most that long, rounded up to a millisecond. The owner looks for work again afterwards. */
    public void park(long nanos) throws IOException {
        if (state.compareAndSet(RUNNING, PARKED)) {
            selector.select(key -> {}, Math.max(1, (nanos + 999_999) / 1_000_000));
        }
        state.set(RUNNING);
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
