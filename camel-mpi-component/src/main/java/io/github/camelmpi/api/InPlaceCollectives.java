package io.github.camelmpi.api;

import java.nio.Buffer;

/**
 * A communicator's operations on buffers of bytes, shorts, ints, longs, floats or doubles. Wrap an array to use it.
 * Large direct buffers in the machine's byte order go to MPI as they are, without a copy.
 *
 * <p>An operation reads from position to limit, writes from the position on, and moves neither. Counts are in
 * elements. Reductions must be built-in ones. Input and output must not overlap unless a method says that they may.
 */
public interface InPlaceCollectives {

    /** Overwrites the data with the root's, which is as long. */
    void broadcast(Buffer data, int root);

    /** Overwrites the root's data with the members' combined. */
    void reduce(Buffer data, Reduction<?> reduction, int root);

    /** Overwrites the data with the members' combined. */
    void allReduce(Buffer data, Reduction<?> reduction);

    /** Overwrites the data with that of the ranks up to and including this one, combined. */
    void scan(Buffer data, Reduction<?> reduction);

    /** Puts the shares one after another into the root's {@code all}, and returns their lengths there. */
    <B extends Buffer> int[] gather(B share, B all, int root);

    /** As {@link #gather}, on every member. The share may be the slice of {@code all} where it belongs. */
    <B extends Buffer> int[] allGather(B share, B all);

    /** Cuts the root's {@code all} by the root's counts, one for each member, and returns this share's length. */
    <B extends Buffer> int scatter(B all, int[] counts, B share, int root);

    /** Cuts {@code out} by the counts, puts the shares for this rank into {@code in}, and returns their lengths. */
    <B extends Buffer> int[] allToAll(B out, int[] counts, B in);

    /** As {@link Communicator#globalScatter}, into {@code in}. */
    <B extends Buffer> void globalScatter(B out, B in, int width, int[] localCount, int[] globalCount);

    /** As {@link Communicator#globalGather}, into {@code in}. */
    <B extends Buffer> void globalGather(B out, B in, int width, int[] localCount, int[] globalCount);

    /** Sends to another member, and waits until that one calls {@link #receive}. */
    void send(Buffer data, int destination, int tag);

    /** Receives from another member's {@link #send}, and returns the length. */
    int receive(Buffer data, int source, int tag);
}
