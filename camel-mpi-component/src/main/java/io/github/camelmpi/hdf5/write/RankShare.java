package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.hdf5.request.ElementSpool;
import io.github.camelmpi.hdf5.request.RankInput;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.wire.payload.Binding;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** This rank's elements, each bound to the task's type as it is reached. */
record RankShare(RankInput input, Partition partition, Type elementType) implements Share<@Nullable Object> {

    @Override
    public long size() {
        return partition.count();
    }

    @Override
    public long first() {
        return partition.first();
    }

    @Override
    public long total() {
        return input.total();
    }

    @Override
    public <T> T common(Class<T> type) {
        T common = Binding.bind(input.common(), type);
        if (common == null) {
            throw new InvalidInputException("task " + input.request().task() + " needs a " + type.getSimpleName()
                    + " for all ranks: send a WriteInput with a common input");
        }
        return common;
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        LongFunction<?> untyped = untyped();
        return new Iterator<>() {
            private long index = partition.first();

            @Override
            public boolean hasNext() {
                return index < first() + size();
            }

            @Override
            public @Nullable Object next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                try {
                    return Binding.bind(untyped.apply(index), elementType);
                } catch (PayloadException e) {
                    throw new InvalidInputException("element " + index + ": " + e.getMessage(), e);
                } finally {
                    index++;
                }
            }
        };
    }

    /** The elements by their index among those of all ranks. */
    private LongFunction<? extends @Nullable Object> untyped() {
        Object elements = input.elements() instanceof List<?> list ? list.toArray() : input.elements();
        if (elements == null) {
            return new ElementSpool(input.request().inputs())::read;
        }
        return index -> Array.get(elements, (int) (index - first()));
    }
}
