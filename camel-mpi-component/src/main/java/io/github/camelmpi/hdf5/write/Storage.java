package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.MpiException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** The file system under a draft, as this machine sees it. */
final class Storage {

    /** Those that refuse a write at once when there is no room for it. */
    private static final Set<String> LOCAL =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "f2fs", "zfs", "tmpfs", "overlay", "apfs", "hfs");

    private Storage() {}

    static boolean isExt4(Path file) {
        return type(file).equals("ext4");
    }

    static boolean isLocal(Path file) {
        return LOCAL.contains(type(file));
    }

    private static String type(Path file) {
        try {
            return Files.getFileStore(file).type();
        } catch (IOException mountNotListed) {
            return "unknown";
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
