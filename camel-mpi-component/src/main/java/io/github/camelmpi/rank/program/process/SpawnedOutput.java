package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.rank.program.output.OutputSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;

/** The reading end of a {@link SpawnedProcess}'s standard output or error, as a bare descriptor. */
record SpawnedOutput(int descriptor) implements AutoCloseable {

    /** Passes the whole stream to the sinks if no process can add to it, and tells whether that was so. */
    boolean passOnIfEnded(List<OutputSink> sinks) {
        if ((Libc.awaitReadable(descriptor, 0) & Libc.POLLHUP) == 0) {
            return false;
        }
        try {
            // Even if it did not seem readable: the last write may have come between the system's two looks.
            copy(sinks);
        } finally {
            sinks.forEach(OutputSink::end);
        }
        return true;
    }

    private void copy(List<OutputSink> sinks) {
        byte[] buffer = new byte[2048];
        for (long length = read(buffer); length != 0; length = read(buffer)) {
            if (length < 0) {
                throw new UncheckedIOException(new IOException("the pipe cannot be read"));
            }
            for (OutputSink sink : sinks) {
                sink.accept(buffer, (int) length);
            }
        }
    }

    private long read(byte[] buffer) {
        return Libc.read(descriptor, buffer, buffer.length);
    }

    /** Opens the pipe anew, for a thread to read, which closing a bare descriptor could not wake. */
    OutputPipe reopen(Executor threads) throws IOException {
        OutputPipe pipe = new OutputPipe(Path.of("/proc/self/fd/" + descriptor), threads, () -> {});
        pipe.closeOwnEnd();
        return pipe;
    }

    @Override
    public void close() {
        Libc.close(descriptor);
    }
}
