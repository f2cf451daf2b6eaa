package io.github.camelmpi.transport;

import java.nio.ByteBuffer;

/** A file that several ranks write. Buffers are direct; a write covers position to limit and moves neither. */
public interface SharedFile {

    /** Writes alone, or collectively with every other member, and returns how many of this rank's bytes were written. */
    int write(long offset, ByteBuffer data, boolean collective);

    /** Forces the writes to storage. Every member must call it. */
    void sync();

    /** Every member must call it, once. */
    void close();
}
