package io.github.camelmpi.transport.threads;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.transport.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** One rank's positional writes to a file. */
final class LocalFile implements SharedFile {

    private final Path path;
    private final FileChannel file;

    LocalFile(Path path) {
        this.path = path;
        try {
            this.file = FileChannel.open(path, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw failed("open", e);
        }
    }

    @Override
    public int write(long offset, ByteBuffer data, boolean collective) {
        ByteBuffer rest = data.slice();
        try {
            while (rest.hasRemaining()) {
                file.write(rest, offset + rest.position());
            }
            return rest.position();
        } catch (IOException e) {
            throw failed("write", e);
        }
    }

    @Override
    public void sync() {
        try {
            file.force(true);
        } catch (IOException e) {
            throw failed("sync", e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failed("close", e);
        }
    }

    private MpiException failed(String action, IOException cause) {
        return new MpiException("cannot " + action + " " + path + ": " + cause, cause);
    }
}
