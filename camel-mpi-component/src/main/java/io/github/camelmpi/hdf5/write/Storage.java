package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.MpiException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The file system under a draft, as this machine sees it. */
final class Storage {

    private Storage() {}

    static boolean isExt4(Path file) {
        try {
            return Files.getFileStore(file).type().equals("ext4");
        } catch (IOException mountNotListed) {
            return false;
        }
    }

    /** Forces what this machine has written to the draft to storage. */
    static void sync(WriteOrder order) {
        try (FileChannel channel = FileChannel.open(order.draft(), StandardOpenOption.WRITE)) {
            channel.force(true);
        } catch (IOException e) {
            throw new MpiException("cannot sync " + order.target() + ": " + e, e);
        }
    }
}
