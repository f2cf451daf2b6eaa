package io.github.camelmpi.api;

import java.nio.ByteBuffer;
import java.time.Instant;

/**
 * Takes one rank's rows of one dataset, during {@link WriteTask.Rows#write} and on its thread. Values fill the rows in
 * order, last axis fastest, so one call may give part of a row or many rows. Full blocks go to the file as they fill.
 *
 * <p>Floating-point values go to floating-point datasets, and integers to any dataset of numbers whose range holds
 * them. An unsigned dataset takes the bits of the Java type of its own size as they are.
 */
public interface RowSink {

    void put(double... values);

    void put(double[] values, int offset, int length);

    void put(float... values);

    void put(long... values);

    void put(int... values);

    void put(short[] values);

    void put(byte[] values);

    void put(boolean... values);

    void put(String text);

    void put(Instant time);

    /** How many rows {@link #reserve} gives at most: those that fit in a block, and at least one. */
    int blockRows();

    /**
     * Room for the next rows in the writer's own direct, little-endian buffer, to compute into without a copy. They
     * count as written: fill every byte before the next call to this sink.
     */
    ByteBuffer reserve(int rows);
}
