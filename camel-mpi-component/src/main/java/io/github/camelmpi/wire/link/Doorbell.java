package io.github.camelmpi.wire.link;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets one thread sleep until a socket is ready or another thread rings. A ring costs nothing while it is awake. */
public final class Doorbell implements Closeable {

    private static final int AWAKE = 0;
    private static final int RUNG = 1;
    private static final int ASLEEP = 2;

    private final Selector selector = Selector.open();
    private final AtomicInteger state = new AtomicInteger();

    public Doorbell() throws IOException {}

    public Selector selector() {
        return selector;
    }

    /** Ends the present sleep, or else the next. Any thread may call it. */
    public void ring() {
        if (state.get() != RUNG && state.getAndSet(RUNG) == ASLEEP) {
            selector.wakeup();
        }
    }

    /** Sleeps for at most that long, rounded up to a millisecond. The owner looks for work again afterwards. */
    public void sleep(long nanos) throws IOException {
        if (state.compareAndSet(AWAKE, ASLEEP)) {
            selector.select(key -> {}, Math.max(1, (nanos + 999_999) / 1_000_000));
        }
        state.set(AWAKE);
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
