package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** A part of a dataset, given by its corner and its size along every axis. */
record Hyperslab(long[] start, long[] count) {

    static final Hyperslab EMPTY = whole(new long[1]);

    static Hyperslab whole(long[] shape) {
        return new Hyperslab(new long[shape.length], shape);
    }

    /** The smallest that holds what a dataspace selects. */
    static Hyperslab around(long space) {
        long[] start = new long[H5.H5Sget_simple_extent_ndims(space)];
        long[] last = new long[start.length];
        H5.H5Sget_select_bounds(space, start, last);
        long[] count = new long[start.length];
        Arrays.setAll(count, axis -> last[axis] - start[axis] + 1);
        return new Hyperslab(start, count);
    }

    long size() {
        return Arrays.stream(count).reduce(1, (a, b) -> a * b);
    }

    /** The first place after it on an axis. */
    long end(int axis) {
        return start[axis] + count[axis];
    }

    /** The number of its first value, when those of a dataset of this shape are counted row after row. */
    long first(long[] shape) {
        return number(axis -> start[axis], shape);
    }

    long last(long[] shape) {
        return number(axis -> end(axis) - 1, shape);
    }

    private static long number(IntToLongFunction place, long[] shape) {
        long number = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            number = number * shape[axis] + place.applyAsLong(axis);
        }
        return number;
    }

    boolean isWithin(long[] shape) {
        return shape.length == count.length
                && IntStream.range(0, shape.length).allMatch(axis -> end(axis) <= shape[axis]);
    }

    /** Selects it in a dataspace, and returns that. */
    long select(long space) {
        if (count.length > 0) {
            H5.H5Sselect_hyperslab(space, HDF5Constants.H5S_SELECT_SET, start, null, count, null);
        }
        return space;
    }

    /** Its values, from a flat array of this shape in which each takes {@code width} elements. */
    Object cut(Object flat, long[] shape, int width) {
        if (Arrays.equals(count, shape)) {
            return flat;
        }
        Object part = Array.newInstance(flat.getClass().getComponentType(), (int) size() * width);
        int run = (int) count[count.length - 1];
        for (int done = 0; done < size(); done += run) {
            long[] place = start.clone();
            for (int axis = count.length - 1, rest = done; axis >= 0; rest /= (int) count[axis--]) {
                place[axis] += rest % count[axis];
            }
            System.arraycopy(flat, (int) number(axis -> place[axis], shape) * width, part, done * width, run * width);
        }
        return part;
    }
}
