package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers one writer's rows of one dataset into blocks, and holds it to the number of rows that it declared. */
public final class BlockSink implements RowSink {

    /** Where full blocks go. */
    @FunctionalInterface
    public interface Drain {
        /** Stores a block that starts {@code position} bytes into this writer's rows. It may not keep the buffer. */
        void write(long position, ByteBuffer block);
    }

    /** Where encoded values are. */
    @FunctionalInterface
    public interface Supply {
        /** Fills the rest of a buffer with whole values, from {@code position} bytes into them. */
        void read(long position, ByteBuffer into);
    }

    private static final ByteBuffer NONE = ByteBuffer.allocate(0);

    private final DatasetSpec spec;
    private final BlockPool blocks;
    private final long rowBytes;
    private final int valueBytes;
    private final long limit;
    private @Nullable Drain drain;
    private ByteBuffer block = NONE;
    private long drained;
    private long firstRow;
    private @Nullable RuntimeException failure;

    public BlockSink(DatasetSpec spec, BlockPool blocks) {
        this.spec = spec;
        this.blocks = blocks;
        this.rowBytes = spec.rowBytes();
        this.valueBytes = spec.type().bytes();
        this.limit = spec.isCounted() ? spec.bytes() : Long.MAX_VALUE;
    }

    public DatasetSpec spec() {
        return spec;
    }

    /** Says, for messages, where its rows start in the whole dataset; negative if that is not known yet. */
    public void startAt(long row) {
        this.firstRow = row;
    }

    /** Starts to take rows. */
    public void drainTo(Drain destination) {
        this.drain = destination;
    }

    @Override
    public void put(double... values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(double[] values, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, values.length);
        putArray(values, offset, length);
    }

    @Override
    public void put(float... values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(long... values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(int... values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(short[] values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(byte[] values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(boolean... values) {
        putArray(values, 0, values.length);
    }

    @Override
    public void put(String text) {
        putArray(new String[] {text}, 0, 1);
    }

    @Override
    public void put(Instant time) {
        try {
            if (!spec.type().equals(Hdf5Type.TIME)) {
                throw ValueEncoder.misfit(time, spec.type());
            }
            put(ValueEncoder.nanos(time));
        } catch (IllegalArgumentException e) {
            throw refuse(e.getMessage());
        }
    }

    /** Takes part of an array of primitives or strings. */
    public void putArray(Object array, int offset, int length) {
        admit((long) length * valueBytes);
        for (int done = 0; done < length; ) {
            makeRoom(valueBytes);
            int count = Math.min(length - done, block.remaining() / valueBytes);
            try {
                ValueEncoder.encode(array, offset + done, count, spec.type(), block);
            } catch (IllegalArgumentException e) {
                throw refuse(e.getMessage());
            }
            done += count;
        }
        if (written() == limit) {
            release();
        }
    }

    /** Takes all the rows that it declared from where they are encoded, from a position on. */
    public void putAll(Supply source, long position) {
        putEncoded(source, position, limit);
        release();
    }

    /** Takes values as the dataset stores them. */
    public void putEncoded(byte[] values) {
        putEncoded((position, into) -> into.put(values, (int) position, into.remaining()), 0, values.length);
        if (written() == limit) {
            release();
        }
    }

    private void putEncoded(Supply source, long position, long length) {
        admit(length);
        for (long done = 0; done < length; ) {
            makeRoom(valueBytes);
            int bytes = (int) Math.min(length - done, block.remaining() - block.remaining() % valueBytes);
            source.read(position + done, block.slice(block.position(), bytes));
            block.position(block.position() + bytes);
            done += bytes;
        }
    }

    @Override
    public int blockRows() {
        long room = Math.max(rowBytes, Math.min(blocks.blockBytes(), limit));
        return rowBytes == 0 ? Integer.MAX_VALUE : (int) (room / rowBytes);
    }

    @Override
    public ByteBuffer reserve(int rows) {
        long bytes = rows * rowBytes;
        admit(bytes);
        if (rows < 0 || rows > blockRows() || bytes > Integer.MAX_VALUE) {
            throw fail(new MpiException("cannot reserve " + rows + " rows of " + spec.path() + ": a block holds "
                    + (rowBytes > Integer.MAX_VALUE ? 0 : blockRows())));
        }
        makeRoom((int) bytes);
        ByteBuffer room = block.slice(block.position(), (int) bytes).order(ByteOrder.LITTLE_ENDIAN);
        block.position(block.position() + (int) bytes);
        return room;
    }

    /** Drains what is left, takes no more, and returns how many rows were written. */
    public long finish() {
        admit(0);
        if (spec.isCounted() && written() < limit) {
            throw fail(new MpiException("the task declared " + spec.rows() + " rows of " + spec.path() + " but wrote "
                    + inRows(written())));
        }
        if (rowBytes > 0 && written() % rowBytes != 0) {
            throw fail(new MpiException("the last row of " + spec.path() + ", which is " + spec.form()
                    + ", is incomplete: the task wrote " + inRows(written())));
        }
        release();
        drain = null;
        return spec.isCounted() ? spec.rows() : written() / Math.max(1, rowBytes);
    }

    /** An error for a value that cannot be the next one. */
    RuntimeException refuse(@Nullable String reason) {
        long row = written() / Math.max(1, rowBytes);
        String place = firstRow < 0 ? row + " of this rank's part" : Long.toString(firstRow + row);
        return fail(new InvalidInputException(spec.path() + ", row " + place + ": " + reason));
    }

    private void admit(long bytes) {
        if (failure != null) {
            throw failure;
        }
        if (drain == null) {
            throw new MpiException("rows of " + spec.path() + " can be written only within WriteTask.Rows.write");
        }
        if (bytes > limit - written()) {
            throw fail(new MpiException("the task declared " + spec.rows() + " rows of " + spec.path()
                    + " but wrote at least " + inRows(written() + bytes)));
        }
    }

    private void makeRoom(int bytes) {
        if (block.remaining() >= bytes) {
            return;
        }
        if (block.capacity() >= bytes) {
            flush();
        } else {
            release();
            block = blocks.take(bytes, limit - drained);
        }
    }

    private void release() {
        flush();
        blocks.giveBack(block);
        block = NONE;
    }

    private void flush() {
        int bytes = block.position();
        if (bytes > 0) {
            try {
                Objects.requireNonNull(drain).write(drained, block.flip());
            } catch (RuntimeException e) {
                throw fail(e);
            }
            drained += bytes;
            block.clear();
        }
    }

    private long written() {
        return drained + block.position();
    }

    private String inRows(long bytes) {
        long rows = rowBytes == 0 ? 0 : bytes / rowBytes;
        long values = (bytes - rows * rowBytes) / valueBytes;
        return values == 0 ? Long.toString(rows) : rows + " rows and " + values + " values";
    }

    /** Remembers the error, so that a task which swallows it still cannot publish a file with a hole. */
    private RuntimeException fail(RuntimeException error) {
        failure = error;
        return error;
    }
}
