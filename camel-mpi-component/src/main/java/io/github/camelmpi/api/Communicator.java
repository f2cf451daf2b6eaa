package io.github.camelmpi.api;

import java.util.List;

/** A group of ranks and the collective operations among them. */
public interface Communicator {

    /** This rank's number in the group. */
    int rank();

    /** How many ranks the group has. */
    int size();

    /** The members' numbers in the world, in the group's order. */
    List<Integer> members();
}
