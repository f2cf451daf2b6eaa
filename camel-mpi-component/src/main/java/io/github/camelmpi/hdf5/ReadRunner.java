package io.github.camelmpi.hdf5;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RowBlock;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;
import io.github.camelmpi.hdf5.request.ReadRequest;
import io.github.camelmpi.hdf5.rows.FieldValues;
import io.github.camelmpi.hdf5.rows.NumberValues;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.wire.payload.Binding;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in task behind {@code mpi:read}: it runs the user's task on this rank's rows, in the form that it takes. */
final class ReadRunner implements Task<ReadRequest, @Nullable Object> {

    private record Block(Hdf5Dataset data, long firstRow, long totalRows, Hdf5Reader file, ReadRequest request)
            implements RowBlock {

        @Override
        public <T> T input(Class<T> type) {
            T input = Binding.bind(request.input(), type);
            if (input == null) {
                throw new InvalidInputException(
                        "task " + request.task() + " needs a " + type.getSimpleName() + ", but the body is empty");
            }
            return input;
        }
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // the input is bound to the type that the task declares
    public @Nullable Object run(ReadRequest request, TaskContext context) throws Exception {
        Task<?, ?> task = context.task(request.task());
        Communicator ranks = context.communicator();
        try (Hdf5Reader file = Hdf5Libraries.get().open(request.file())) {
            Hdf5Dataset whole = file.dataset(request.dataset());
            long total = whole.shape().length == 0 ? 1 : whole.shape()[0];
            Partition mine = Partition.of(total, ranks.rank(), ranks.size());
            Block block = new Block(whole.rows(mine.first(), mine.count()), mine.first(), total, file, request);
            Type wanted = Binding.typeParameter(task.getClass(), Task.class, 0);
            return ((Task<@Nullable Object, ?>) task).run(as(wanted, block), context);
        }
    }

    private static @Nullable Object as(Type wanted, Block block) {
        Hdf5Dataset data = block.data();
        if (wanted.equals(RowBlock.class)) {
            return block;
        }
        if (wanted.equals(double[].class)) {
            return data.doubles();
        }
        if (wanted.equals(float[].class)) {
            return data.floats();
        }
        return wanted.equals(long[].class) ? data.longs() : Binding.bind(untyped(data), wanted);
    }

    /** Lists within lists down to the last axis, which is an array; for a compound type, a map of such by field. */
    private static Object untyped(Hdf5Dataset data) {
        List<String> fields = data.fields();
        if (fields.isEmpty()) {
            return nest(values(data), data.shape(), 0, 0);
        }
        Map<String, Object> columns = new LinkedHashMap<>();
        fields.forEach(field -> columns.put(field, untyped(data.field(field))));
        return columns;
    }

    /** A uint64 that no long holds makes all values big integers. */
    private static Object values(Hdf5Dataset data) {
        return data.type().equals(Hdf5Type.UINT64) ? NumberValues.unsigned(data.longBits()) : data.values();
    }

    /** @param item which of the runs along this axis it is, counted through the whole array */
    private static Object nest(Object flat, long[] shape, int axis, int item) {
        int length = Math.toIntExact(shape[axis]);
        if (axis < shape.length - 1) {
            List<Object> inner = new ArrayList<>(length);
            for (int i = 0; i < length; i++) {
                inner.add(nest(flat, shape, axis + 1, item * length + i));
            }
            return inner;
        }
        Object run = axis == 0 ? flat : FieldValues.slice(flat, item * length, length);
        return listed(run);
    }

    private static Object listed(Object values) {
        return values instanceof Object[] items
                ? Arrays.stream(items).map(ReadRunner::listed).toList()
                : values;
    }
}
