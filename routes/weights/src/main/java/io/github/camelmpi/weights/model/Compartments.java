package io.github.camelmpi.weights.model;

import java.util.Arrays;
import java.util.Objects;

/**
 * The compartments of one cell, in the order of their rows. Each is a straight segment; a soma starts where it ends.
 * They are held in flat arrays, which a reader refills for each cell.
 */
public final class Compartments {

    private static final int STRIDE = 6;

    private double[] ends = new double[64 * STRIDE];
    private byte[] types = new byte[64];
    private int size;

    public void add(Point start, Point end, NeuriteType type) {
        add(start.x(), start.y(), start.z(), end.x(), end.y(), end.z(), type);
    }

    /** As {@link #add(Point, Point, NeuriteType)}, without an object per point. */
    public void add(double x0, double y0, double z0, double x1, double y1, double z1, NeuriteType type) {
        if (size == types.length) {
            types = Arrays.copyOf(types, size + size / 2);
            ends = Arrays.copyOf(ends, types.length * STRIDE);
        }
        int at = size * STRIDE;
        ends[at] = x0;
        ends[at + 1] = y0;
        ends[at + 2] = z0;
        ends[at + 3] = x1;
        ends[at + 4] = y1;
        ends[at + 5] = z1;
        types[size++] = (byte) type.ordinal();
    }

    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    /** One coordinate of a compartment's start, along axis 0, 1 or 2. */
    public double start(int index, int axis) {
        return ends[Objects.checkIndex(index, size) * STRIDE + axis];
    }

    public Point start(int index) {
        return new Point(start(index, 0), start(index, 1), start(index, 2));
    }

    /** One coordinate of a compartment's end. */
    public double end(int index, int axis) {
        return ends[Objects.checkIndex(index, size) * STRIDE + 3 + axis];
    }

    public Point end(int index) {
        return new Point(end(index, 0), end(index, 1), end(index, 2));
    }

    /** One coordinate of a compartment's midpoint. */
    public double midpoint(int index, int axis) {
        return (start(index, axis) + end(index, axis)) / 2;
    }

    public Point midpoint(int index) {
        return new Point(midpoint(index, 0), midpoint(index, 1), midpoint(index, 2));
    }

    public double length(int index) {
        double x = end(index, 0) - start(index, 0);
        double y = end(index, 1) - start(index, 1);
        double z = end(index, 2) - start(index, 2);
        return Math.sqrt(x * x + y * y + z * z);
    }

    public NeuriteType type(int index) {
        return NeuriteType.ofCode(types[Objects.checkIndex(index, size)]);
    }

    /** A copy that later changes to this one do not reach. */
    public Compartments copy() {
        Compartments copy = new Compartments();
        copy.types = Arrays.copyOf(types, Math.max(size, 2));
        copy.ends = Arrays.copyOf(ends, copy.types.length * STRIDE);
        copy.size = size;
        return copy;
    }
}
