package io.github.camelmpi.hdf5.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.support.Checksums;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The keys of the writes that a file has taken. They are rows of a dataset, so they appear in the same step as the writes. */
public final class WriteKeys {

    public static final String PATH = "/camel_mpi_write_keys";

    /** A key is stored as the first 16 bytes of its SHA-256. */
    public static final DatasetSpec ONE = new DatasetSpec(PATH, Hdf5Type.UINT64, 1, List.of(2L), false);

    private static final long ROWS_AT_ONCE = 1 << 16;

    private WriteKeys() {}

    public static long[] row(String key) {
        ByteBuffer digest =
                ByteBuffer.wrap(Checksums.sha256().digest(key.getBytes(UTF_8))).order(ByteOrder.LITTLE_ENDIAN);
        return new long[] {digest.getLong(), digest.getLong()};
    }

    public static boolean isIn(Hdf5Reader file, String key) {
        if (!file.isDataset(PATH)) {
            return false;
        }
        long[] wanted = row(key);
        Hdf5Dataset keys = file.dataset(PATH);
        for (long first = 0; first < keys.shape()[0]; first += ROWS_AT_ONCE) {
            long[] rows = keys.rows(first, Math.min(ROWS_AT_ONCE, keys.shape()[0] - first))
                    .longBits();
            for (int at = 0; at < rows.length; at += wanted.length) {
                if (rows[at] == wanted[0] && rows[at + 1] == wanted[1]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** All the rows, flat. */
    public static long[] of(Hdf5Reader file) {
        return file.isDataset(PATH) ? file.dataset(PATH).longBits() : new long[0];
    }
}
