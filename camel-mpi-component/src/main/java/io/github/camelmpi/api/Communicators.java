package io.github.camelmpi.api;

/** A world's communicators by key. */
public interface Communicators {

    /** Whether a communicator was declared or created under the key. */
    boolean exists(String key);

    /** The communicator under the key, of which this rank must be a member. */
    Communicator get(String key);
}
