package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** This rank's elements, each bound to the task's type as it is reached. */
final class RankShare implements Share<@Nullable Object> {

    private final RankInput input;
    private final Partition partition;
    private final Type elementType;

    RankShare(RankInput input, Communicator ranks, Type elementType) {
        this.input = input;
        this.partition = Partition.of(input.total(), ranks.rank(), ranks.size());
        this.elementType = elementType;
    }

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
        Iterator<?> untyped = untyped();
        return new Iterator<>() {
            private long index = partition.first();

            @Override
            public boolean hasNext() {
                return untyped.hasNext();
            }

            @Override
            public @Nullable Object next() {
                try {
                    return Binding.bind(untyped.next(), elementType);
                } catch (PayloadException e) {
                    throw new InvalidInputException("element " + index + ": " + e.getMessage(), e);
                } finally {
                    index++;
                }
            }
        };
    }

    private Iterator<?> untyped() {
        Object elements = input.elements();
        if (elements == null) {
            return new ElementSpool(input.request().staging()).read(partition.first(), partition.count());
        }
        return elements instanceof List<?> list
                ? list.iterator()
                : IntStream.range(0, Array.getLength(elements))
                        .mapToObj(i -> Array.get(elements, i))
                        .iterator();
    }
}
