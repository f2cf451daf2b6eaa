package io.github.camelmpi.hdf5.io;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.request.WriteRequest;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The file system under a draft, as this machine sees it. */
public final class FileStores {

    /** Generous room for the library's own records, since it does not recover from a full disk. */
    public static final long BYTES_PER_OBJECT = 4096;

    /** Those that refuse a write at once when there is no room for it. */
    private static final Set<String> LOCAL =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "f2fs", "zfs", "tmpfs", "overlay", "apfs", "hfs");

    private FileStores() {}

    static boolean isExt4(Path file) {
        return type(file).equals("ext4");
    }

    public static boolean isLocal(Path file) {
        return LOCAL.contains(type(file));
    }

    private static String type(Path file) {
        try {
            return Files.getFileStore(file).type();
        } catch (IOException mountNotListed) {
            return "unknown";
        }
    }

    /** A number of bytes, as a message puts it. */
    public static String size(long bytes) {
        return bytes < 1_000_000_000
                ? String.format(Locale.ROOT, "%.1f MB", (double) bytes / 1e6)
                : String.format(Locale.ROOT, "%,.1f GB", (double) bytes / 1e9);
    }

    /** Refuses a write for whose datasets and further bytes the disk has no room. */
    public static void checkSpace(WriteRequest request, long bytes, List<DatasetSpec> datasets) {
        long needed = datasets.stream().mapToLong(DatasetSpec::bytes).reduce(bytes, Math::addExact)
                + (datasets.size() + 1) * BYTES_PER_OBJECT;
        long free = request.staging().toFile().getUsableSpace();
        boolean known = request.staging().toFile().getTotalSpace() > 0;
        if (known && needed > free) {
            throw new MpiException("not enough space for " + request.target() + ": it needs " + size(needed)
                    + " more, and its disk has " + size(free) + " free");
        }
    }

    /** Forces what this machine has written to one of a write's files to storage. */
    public static void sync(Path file, WriteRequest request) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        } catch (IOException e) {
            throw new MpiException("cannot sync " + request.target() + ": " + e, e);
        }
    }
}
