package io.github.camelmpi.api;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks and the collective operations among them. Every member makes the same collective calls in the same
 * order, from its task's thread. Roots, sources and destinations are numbers in the group.
 *
 * <p>A value is anything that a task may return, and arrives as a copy of the class that is asked for. No method here
 * changes its arguments; those of {@link #inPlace} do.
 *
 * <p>An operation throws {@link CollectiveException} if a member fails, returns or makes a different call. Once an
 * operation has thrown, the task's communicators are unusable; the next task gets working ones.
 */
public interface Communicator {

    /** This rank's number in the group. */
    int rank();

    /** How many ranks the group has. */
    int size();

    /** The members' numbers in the world, in the group's order. */
    List<Integer> members();

    /** Waits until every member has called it. */
    void barrier();

    /** The root's value. The other members' is ignored. */
    <T> T broadcast(@Nullable T value, int root, Class<T> type);

    /** On the root, every member's value in rank order; elsewhere an empty list. */
    <T> List<T> gather(@Nullable T value, int root, Class<T> type);

    /** Every member's value, in rank order. */
    <T> List<T> allGather(@Nullable T value, Class<T> type);

    /** This rank's element of the root's list, which has one for each member. The other members' list is ignored. */
    <T> T scatter(@Nullable List<? extends T> shares, int root, Class<T> type);

    /** Gives each member its element of the list, and returns what each gave to this rank. */
    <T> List<T> allToAll(List<? extends T> shares, Class<T> type);

    /** On the root, the members' values combined in rank order; elsewhere null. */
    <T> @Nullable T reduce(T value, Reduction<T> reduction, int root);

    /** The members' values combined in rank order, with the same bits on every member. */
    <T> T allReduce(T value, Reduction<T> reduction);

    /** The values of the ranks up to and including this one, combined in rank order. */
    <T> T scan(T value, Reduction<T> reduction);

    /** The values of the ranks before this one, combined in rank order; on rank 0, {@code first}. */
    <T> T exclusiveScan(T value, Reduction<T> reduction, T first);

    /**
     * Joins the members' matrices along their last axis, in rank order. Their widths may differ.
     *
     * @param matrix an array that holds one row after another
     * @param rows the product of all axes but the last, the same on every member
     */
    <A> A concatenate(A matrix, int rows);

    /**
     * Routes rows to experts, of which each member has E. Returns the rows for this rank, by expert, then source rank.
     *
     * @param rows an array that holds one row after another, by destination rank, then expert
     * @param width how many of its elements make a row
     * @param localCount at {@code d * E + e}, how many rows go to expert e of rank d
     * @param globalCount at {@code s * E + e}, how many rows come from rank s for this rank's expert e
     */
    <A> A globalScatter(A rows, int width, int[] localCount, int[] globalCount);

    /** The inverse of {@link #globalScatter} with the same counts: returns rows to where they came from. */
    <A> A globalGather(A rows, int width, int[] localCount, int[] globalCount);

    /** Sends a value to one member, without waiting for it to be received unless much is already under way. */
    void send(@Nullable Object value, int destination, int tag);

    /** The next value that the source sent to this rank with the tag. */
    <T> T receive(int source, int tag, Class<T> type);

    /** The operations that work in the caller's own arrays and buffers. */
    InPlaceCollectives inPlace();

    /**
     * Runs operations on another thread while the task computes: {@code async(c -> c.allReduce(x, sum()))}. They keep
     * their place in the order of calls, so a later blocking operation first waits for them. Leave their arguments
     * alone until the future is complete. Cancelling the future does not stop them.
     */
    <T extends @Nullable Object> CompletableFuture<T> async(Function<Communicator, T> operations);
}
