package io.github.camelmpi.transport;

import java.nio.ByteBuffer;

/** A file that several ranks write. Buffers are direct; a write covers position to limit and moves neither. */
public interface SharedFile {

    /** Writes together with every other member, and returns how many of this rank's bytes were written. */
    int writeAtAll(long offset, ByteBuffer data);

    /** Writes alone, and returns how many bytes were written. */
    int writeAt(long offset, ByteBuffer data);

    /** Forces the writes to storage. Every member must call it. */
    void sync();

    /** Every member must call it, once. */
    void close();
}
