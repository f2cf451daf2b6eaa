package io.github.camelmpi.hdf5.file;

import java.util.Arrays;

/**
 * How a dataset is cut into chunks. A chunk is whole along the last axes and has one place along the first ones, so it
 * is one run of the dataset's bytes. The last chunk along the axis between them is padded.
 *
 * @param axis the axis along which a chunk has several places, but perhaps not all
 * @param places how many
 * @param placeBytes the bytes of one of them
 */
public record ChunkGrid(DatasetSpec spec, int axis, long places, long placeBytes) {

    /** Two of these fit in the cache that HDF5 gives a reader by default. */
    private static final long MOST_BYTES = 512 << 10;

    public static boolean suits(DatasetSpec spec) {
        return !spec.scalar() && spec.bytes() > 0;
    }

    public static ChunkGrid of(DatasetSpec spec) {
        long[] shape = spec.shape();
        int axis = 0;
        long placeBytes = spec.rowBytes();
        while (placeBytes > MOST_BYTES && axis < shape.length - 1) {
            placeBytes /= shape[++axis];
        }
        long chunks = ceilDiv(shape[axis], Math.max(1, MOST_BYTES / placeBytes));
        return new ChunkGrid(spec, axis, ceilDiv(shape[axis], chunks), placeBytes);
    }

    public long[] chunkShape() {
        long[] shape = spec.shape();
        Arrays.fill(shape, 0, axis, 1);
        shape[axis] = places;
        return shape;
    }

    public int chunkBytes() {
        return (int) (places * placeBytes);
    }

    public long count() {
        return spec.bytes() / (length() * placeBytes) * alongAxis();
    }

    /** Where a chunk starts among the dataset's bytes; for {@link #count}, where they end. */
    public long start(long chunk) {
        return (chunk / alongAxis() * length() + chunk % alongAxis() * places) * placeBytes;
    }

    /** The place of a chunk's first value along each axis. */
    public long[] corner(long chunk) {
        long[] shape = spec.shape();
        long[] corner = new long[shape.length];
        corner[axis] = chunk % alongAxis() * places;
        long rest = chunk / alongAxis();
        for (int outer = axis - 1; outer >= 0; outer--) {
            corner[outer] = rest % shape[outer];
            rest /= shape[outer];
        }
        return corner;
    }

    private long length() {
        return axis == 0 ? spec.rows() : spec.rowShape().get(axis - 1);
    }

    private long alongAxis() {
        return ceilDiv(length(), places);
    }

    private static long ceilDiv(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
