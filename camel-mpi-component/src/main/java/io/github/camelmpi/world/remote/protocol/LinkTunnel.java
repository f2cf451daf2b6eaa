package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.support.concurrent.Daemons;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * One end of a launch's link where it passes through a {@link ResumableChannel}: rank 0's socket at the pilot, or the
 * world's at the host. Neither sees a dropped connection, only a pause. Credits bound the bytes in between.
 */
public final class LinkTunnel {

    /** A message this large shows that more bytes were waiting. */
    public static final int CHUNK_BYTES = 64 << 10;

    private static final int WINDOW_BYTES = 4 << 20;
    private static final byte[] END = {};

    private final int launch;
    private final Consumer<PilotMessage> peer;
    private final Semaphore credit = new Semaphore(WINDOW_BYTES);
    private final BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();

    public LinkTunnel(int launch, Consumer<PilotMessage> peer) {
        this.launch = launch;
        this.peer = peer;
    }

    /** Takes a message of the other end's tunnel, without blocking. */
    public void accept(PilotMessage message) {
        if (message instanceof PilotMessage.Data data) {
            arrived.add(data.bytes());
        } else if (message instanceof PilotMessage.Credit more) {
            credit.release(more.bytes());
        } else {
            end();
        }
    }

    /** Closes the socket once it has been given what has arrived. */
    public void end() {
        arrived.add(END);
    }

    /** Moves bytes both ways, until either end has closed and what it sent before has been passed on. */
    public void run(SocketChannel socket) throws IOException, InterruptedException {
        try (socket) {
            socket.configureBlocking(true);
            Thread reader = Daemons.start("camel-mpi-tunnel", () -> read(socket));
            try {
                write(socket);
            } finally {
                reader.interrupt();
                reader.join();
            }
        }
    }

    private void read(SocketChannel socket) {
        ByteBuffer buffer = ByteBuffer.allocate(CHUNK_BYTES);
        try {
            for (int count = socket.read(buffer); count >= 0; count = socket.read(buffer.clear())) {
                credit.acquire(count);
                peer.accept(new PilotMessage.Data(launch, Arrays.copyOf(buffer.array(), count)));
            }
        } catch (IOException | InterruptedException e) {
            LoggerFactory.getLogger(LinkTunnel.class).debug("The link of launch {} broke off", launch, e);
        }
        peer.accept(new PilotMessage.Closed(launch));
        end();
    }

    /** After a failed write it goes on until the end, so that the reader can pass on the socket's last bytes. */
    private void write(SocketChannel socket) throws InterruptedException {
        int owed = 0;
        for (byte[] bytes = arrived.take(); bytes.length > 0; bytes = arrived.take()) {
            try {
                socket.write(ByteBuffer.wrap(bytes));
            } catch (IOException closed) {
                LoggerFactory.getLogger(LinkTunnel.class).trace("Dropped bytes for launch {}", launch, closed);
            }
            owed += bytes.length;
            if (owed >= WINDOW_BYTES / 8) {
                peer.accept(new PilotMessage.Credit(launch, owed));
                owed = 0;
            }
        }
    }
}
