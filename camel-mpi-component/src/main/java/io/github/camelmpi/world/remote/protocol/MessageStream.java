package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.support.concurrent.Daemons;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.LoggerFactory;

/** Messages over a pair of byte streams, each behind its length. Sending never blocks; callers bound what they send. */
public final class MessageStream implements Closeable {

    private static final int LARGEST = 64 << 20;
    private static final int BUFFER_BYTES = 128 << 10;

    private final DataInputStream in;
    private final Closeable connection;
    private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();
    private final Thread writer;
    private volatile long bytesRead;

    /** @param connection ends the streams, also while a thread is blocked on one */
    public MessageStream(InputStream in, OutputStream out, Closeable connection) {
        this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
        this.connection = connection;
        writer = Daemons.start(
                "camel-mpi-remote-writer",
                () -> write(new DataOutputStream(new BufferedOutputStream(out, BUFFER_BYTES))));
    }

    /** Over a TCP connection. */
    public static MessageStream over(SocketChannel channel) throws IOException {
        channel.configureBlocking(true);
        Socket socket = channel.socket();
        socket.setSoTimeout(0);
        return new MessageStream(socket.getInputStream(), socket.getOutputStream(), channel);
    }

    public void send(byte[] message) {
        outbox.add(message);
    }

    /** Waits for the next message, and throws when the stream has ended. One thread calls it. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // only that thread writes the count
    public byte[] receive() throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LARGEST) {
            throw new IOException("the stream is garbled: it announces a message of " + length + " bytes");
        }
        byte[] message = new byte[length];
        for (int filled = 0; filled < length; ) {
            int count = in.read(message, filled, length - filled);
            if (count < 0) {
                throw new EOFException();
            }
            filled += count;
            bytesRead += count;
        }
        return message;
    }

    /** A count that grows for as long as the other end is heard, even in the middle of a long message. */
    public long bytesRead() {
        return bytesRead;
    }

    /** Drops what has not been sent. */
    @Override
    public void close() {
        writer.interrupt();
        try {
            connection.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(MessageStream.class).debug("A connection did not close cleanly", e);
        }
    }

    private void write(DataOutputStream out) {
        try {
            while (true) {
                byte[] message = outbox.take();
                out.writeInt(message.length);
                out.write(message);
                if (outbox.isEmpty()) {
                    out.flush();
                }
            }
        } catch (IOException | InterruptedException ended) {
            // The reader takes what has arrived, and then finds the stream ended too.
            outbox.clear();
        }
    }
}
