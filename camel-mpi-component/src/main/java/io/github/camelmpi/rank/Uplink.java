package io.github.camelmpi.rank;

import io.github.camelmpi.wire.frame.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;

/** A rank's way to the host. The control thread calls everything but {@link #wake}. */
interface Uplink extends Closeable {

    /** Queues a frame for the host. */
    void send(Frame frame);

    /** Moves bytes both ways without blocking, passes on this rank's frames, and tells whether anything moved. */
    boolean poll(Consumer<Frame> frames) throws IOException;

    /** Shows that this rank is alive. */
    void sendHeartbeat();

    /** Whether silence from the other end means that it is gone. Where it does not, the link would have closed. */
    boolean expectsHeartbeats();

    /** Whether all that must leave before MPI is finalised has left. */
    boolean isDrained();

    /** Waits for about that long, or longer to leave the core to a running task; {@link #wake} ends it early. */
    void sleep(long nanos, boolean taskIsRunning) throws IOException;

    /** Any thread may call it. */
    void wake();

    /** Tells the ranks that depend on this one to end at once. */
    void haltOthers();
}
