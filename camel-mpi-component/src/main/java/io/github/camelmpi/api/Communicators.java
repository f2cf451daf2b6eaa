package io.github.camelmpi.api;

import java.util.List;

/**
 * A world's communicators by key. A task can use those whose members all run it; {@code communicator=KEY} on an
 * endpoint can name any of them.
 */
public interface Communicators {

    /** Whether a communicator was declared or created under the key. */
    boolean exists(String key);

    /**
     * The communicator under the key.
     *
     * @throws InvalidInputException if the key is unknown, or this rank is not a member
     */
    Communicator get(String key);

    /**
     * Creates a communicator, or returns it if it exists with these members. Every member calls it, and no other rank.
     *
     * @param members their numbers in the world, in the order that they take in the new communicator
     * @throws InvalidInputException if the key exists with other members
     * @throws CollectiveException naming the members that did not come before the deadline
     */
    default Communicator create(String key, List<Integer> members) {
        return create(key, members, "");
    }

    /** As {@link #create(String, List)}, meeting only those members that give the same hash key. */
    Communicator create(String key, List<Integer> members, String hashKey);
}
