package io.github.camelmpi.transport;

import java.nio.Buffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An MPI communicator. Buffers are direct; an operation covers position to limit and moves neither. Messages between
 * two ranks with one tag arrive in order, into a buffer of the type that was sent. Different threads may use different
 * channels at once.
 */
public interface Channel extends AutoCloseable {

    /** Makes {@link #probe} match a message from any rank. */
    int ANY_SOURCE = -1;

    /** The tag that {@link #openFile} keeps for itself. */
    int FILE_TAG = 32_767;

    /** A message that has arrived and was not yet received. */
    record Envelope(int source, int bytes) {}

    /** An operation under way. Its buffer must stay untouched until it is complete. */
    interface Request {
        /** Whether it is complete. Never blocks. */
        boolean test();
    }

    int rank();

    int size();

    /** Starts sending. Never blocks. */
    Request send(Buffer data, int destination, int tag);

    /** The next message from the source with the tag, if one has arrived. Never blocks. */
    @Nullable
    Envelope probe(int source, int tag);

    /** Starts receiving. Never blocks. */
    Request receive(Buffer data, int source, int tag);

    /** The same ranks with separate traffic. Blocks until every member has called it. */
    Channel duplicate();

    /** Opens an existing file for writing. Blocks until all the given members have called it; the others do not. */
    SharedFile openFile(List<Integer> members, Path path, Map<String, String> hints);

    @Override
    void close();
}
