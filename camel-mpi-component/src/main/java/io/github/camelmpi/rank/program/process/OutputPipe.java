package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.rank.program.output.OutputSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One use of a pipe that a program writes to. It holds a writing end too, so that neither side waits for the other to open it. */
final class OutputPipe {
    private final Path path;
    private final Executor threads;
    private final Runnable whenEnded;
    private final FileChannel ownEnd;
    private final FileChannel reader;
    private final byte[] buffer = new byte[16384];

    /** Set while a zero byte that {@link #awaitDelivery} has written is on its way. */
    private volatile @Nullable CountDownLatch marker;

    /** @param whenEnded runs once the pipe has no writer, and all that it held has been read */
    OutputPipe(Path path, Executor threads, Runnable whenEnded) throws IOException {
        this.threads = threads;
        this.whenEnded = whenEnded;
        this.path = path;
        ownEnd = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            reader = FileChannel.open(path);
        } catch (IOException e) {
            ownEnd.close();
            throw e;
        }
    }

    Path path() {
        return path;
    }

    /** From here on, the stream ends when no other process has the pipe open. */
    void closeOwnEnd() {
        close(ownEnd);
    }

    /** Passes the stream to the sinks, on a thread of its own. */
    CompletableFuture<?> pump(List<OutputSink> sinks) {
        Runnable pump = () -> {
            try {
                copy(sinks);
            } finally {
                // After a sink has failed, the program must still not block on a full pipe.
                if (reader.isOpen()) {
                    copy(List.of());
                }
            }
        };
        return CompletableFuture.runAsync(pump, threads);
    }

    /** Waits until the sinks have had all that was written so far, by sending a byte after it that they do not get. */
    void awaitDelivery() throws IOException, InterruptedException {
        CountDownLatch delivered = new CountDownLatch(1);
        synchronized (this) {
            if (!reader.isOpen()) {
                return;
            }
            marker = delivered;
            try (FileChannel end = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                end.write(ByteBuffer.allocate(1));
            }
        }
        delivered.await();
    }

    private void copy(List<OutputSink> sinks) {
        try {
            for (int length = read(); length >= 0; length = read()) {
                deliver(length, sinks);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            sinks.forEach(OutputSink::end);
            Optional.ofNullable(marker).ifPresent(CountDownLatch::countDown);
        }
    }

    private void deliver(int length, List<OutputSink> sinks) {
        CountDownLatch awaited = marker;
        int at = awaited == null ? -1 : new String(buffer, 0, length, StandardCharsets.ISO_8859_1).lastIndexOf(0);
        if (at >= 0) {
            System.arraycopy(buffer, at + 1, buffer, at, length - at - 1);
        }
        for (OutputSink sink : sinks) {
            sink.accept(buffer, at < 0 ? length : length - 1);
        }
        if (awaited != null && at >= 0) {
            marker = null;
            awaited.countDown();
        }
    }

    /** Returns how many bytes came, or -1 at the end of the stream and after {@link #discard}. */
    private int read() throws IOException {
        try {
            int length = reader.read(ByteBuffer.wrap(buffer));
            if (length < 0) {
                synchronized (this) {
                    reader.close();
                }
                whenEnded.run();
            }
            return length;
        } catch (ClosedChannelException ended) {
            return -1;
        }
    }

    /** Stops reading a pipe that may still have a writer, and so must serve no other program. */
    void discard() {
        close(ownEnd);
        close(reader);
    }

    private void close(FileChannel end) {
        try {
            end.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(OutputPipe.class).debug("{} did not close cleanly", path, e);
        }
    }
}
