package io.github.camelmpi.hdf5.rows;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.camelmpi.api.MpiException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** A temporary file of bytes that wait for their place. It is open only during a call, so there may be thousands. */
public record SpillFile(Path file) implements BlockSink.Drain, BlockSink.Supply {

    @Override
    public void write(long position, ByteBuffer block) {
        // Only the first block creates it: one that has vanished must not come back with a hole.
        try (FileChannel channel = FileChannel.open(file, position == 0 ? Set.of(CREATE, WRITE) : Set.of(WRITE))) {
            for (long at = position; block.hasRemaining(); ) {
                at += channel.write(block, at);
            }
        } catch (IOException e) {
            throw failed("write", e);
        }
    }

    @Override
    public void read(long position, ByteBuffer into) {
        if (!into.hasRemaining()) {
            return;
        }
        try (FileChannel channel = FileChannel.open(file)) {
            for (long at = position; into.hasRemaining(); ) {
                int read = channel.read(into, at);
                if (read < 0) {
                    throw new EOFException("it ends after " + at + " bytes");
                }
                at += read;
            }
        } catch (IOException e) {
            throw failed("read", e);
        }
    }

    public void delete() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failed("delete", e);
        }
    }

    private MpiException failed(String action, IOException cause) {
        return new MpiException("cannot " + action + " the temporary file " + file + ": " + cause, cause);
    }
}
