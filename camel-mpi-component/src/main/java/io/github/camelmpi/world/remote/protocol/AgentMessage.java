package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;

/** One message between the host and its agent on the login node. Pilots are known by their number in the world. */
public sealed interface AgentMessage {

    /** The line that the agent prints before its first message. */
    String GREETING = "@camel-mpi agent";

    /** A message that concerns one pilot. */
    sealed interface OfPilot extends AgentMessage {
        int pilot();
    }

    /** A sign of life from the host, which the agent returns. */
    record Ping() implements AgentMessage {}

    /** To the agent: run this in bash, and answer with {@link Reply}. It comes again if the connection drops meanwhile. */
    record Run(long id, String script, byte[] input) implements AgentMessage {}

    record Reply(long id, int status, byte[] output, String errors) implements AgentMessage {}

    /** To the agent: connect to this pilot as soon as it listens. */
    record Attach(int pilot) implements AgentMessage {}

    record Attached(int pilot) implements OfPilot {}

    /** To the host: there is no connection to the pilot, and none is tried until it asks again. */
    record Detached(int pilot, String reason, boolean scriptEnded) implements OfPilot {}

    /** Either way: a segment of a {@link ResumableChannel}. It is dropped if the pilot is not attached. */
    record Relay(int pilot, byte[] segment) implements OfPilot {}

    default byte[] encode() {
        return PlainRecords.encode(this, AgentMessage.class);
    }

    static AgentMessage decode(byte[] bytes) {
        return PlainRecords.decode(Slice.of(bytes), AgentMessage.class);
    }
}
