package io.github.camelmpi.weights.input;

import java.util.Arrays;

/** The ids met so far and the line of each: an open-addressing map of primitives, so millions stay small. */
final class SeenIds {

    /** No line has this number. */
    static final long NEW = 0;

    private static final int REUSED_SLOTS = 1 << 12;

    private long[] ids = new long[16];
    private long[] lines = new long[16];
    private int size;

    /** Notes an id, and returns the line where it was met before, or {@link #NEW}. */
    long add(long id, long line) {
        int slot = (int) ((id * 0x9E3779B97F4A7C15L) >>> 32) & (ids.length - 1);
        while (lines[slot] != NEW) {
            if (ids[slot] == id) {
                return lines[slot];
            }
            slot = (slot + 1) & (ids.length - 1);
        }
        ids[slot] = id;
        lines[slot] = line;
        if (++size > ids.length / 4 * 3) {
            grow();
        }
        return NEW;
    }

    private void grow() {
        long[] oldIds = ids;
        long[] oldLines = lines;
        allocate(2 * oldIds.length);
        for (int slot = 0; slot < oldIds.length; slot++) {
            if (oldLines[slot] != NEW) {
                add(oldIds[slot], oldLines[slot]);
            }
        }
    }

    void clear() {
        if (lines.length > REUSED_SLOTS) {
            allocate(REUSED_SLOTS);
        } else {
            Arrays.fill(lines, NEW);
            size = 0;
        }
    }

    private void allocate(int slots) {
        ids = new long[slots];
        lines = new long[slots];
        size = 0;
    }
}
