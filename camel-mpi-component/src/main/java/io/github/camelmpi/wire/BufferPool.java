package io.github.camelmpi.wire;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Iterator;

/**
 * Keeps a few large arrays for the next payloads. A new one must be zeroed, and often lies on pages that the system has
 * yet to provide, which takes longer than all the copying.
 *
 * <p>A payload that fills more than half of a large array is that array's only user. Whoever makes slices sees to that.
 */
public final class BufferPool {

    public static final int LARGE_BYTES = 1 << 20;

    /** Sizes are rounded up to this, so that a payload's array also fits its frame. */
    private static final int STEP = 64 << 10;

    private static final int MOST_ARRAYS = 4;

    /** The newest first. The collector takes them when the heap runs short. */
    private static final ArrayDeque<SoftReference<byte[]>> FREE = new ArrayDeque<>();

    private BufferPool() {}

    /** An array of at least that length, with any content. */
    public static byte[] take(int length) {
        if (length < LARGE_BYTES) {
            return new byte[length];
        }
        synchronized (FREE) {
            for (Iterator<SoftReference<byte[]>> free = FREE.iterator(); free.hasNext(); ) {
                byte[] array = free.next().get();
                if (array != null && array.length >= length && array.length - length <= length / 4) {
                    free.remove();
                    return array;
                }
            }
        }
        return new byte[(int) Math.min(Integer.MAX_VALUE - Long.BYTES, ((long) length / STEP + 1) * STEP)];
    }

    public static boolean isOnlyUser(Slice payload) {
        return payload.length() >= LARGE_BYTES && payload.length() > payload.bytes().length / 2;
    }

    /** Says, once, that a payload will never be read again. */
    public static void release(Slice payload) {
        if (isOnlyUser(payload)) {
            synchronized (FREE) {
                FREE.push(new SoftReference<>(payload.bytes()));
                if (FREE.size() > MOST_ARRAYS) {
                    FREE.removeLast();
                }
            }
        }
    }
}
