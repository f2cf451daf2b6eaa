package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.component.exchange.BodyElements.JsonMode;
import io.github.camelmpi.hdf5.request.ElementSpool;
import io.github.camelmpi.hdf5.request.RankInput;
import io.github.camelmpi.hdf5.request.StagedColumns;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.Columns;
import io.github.camelmpi.hdf5.rows.FieldValues;
import io.github.camelmpi.hdf5.rows.Partition;
import io.github.camelmpi.wire.payload.Optionals;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Turns the body of a write into each rank's input, without ever holding more of a lazy body than a batch.
 *
 * @param spool the host's folder for what the ranks find in the request's {@code inputs}
 * @param exchange without one, the input is a list whose elements travel as they are
 */
public record InputPartitioner(
        WriteRequest request,
        Path spool,
        int ranks,
        WriteInput input,
        @Nullable Exchange exchange) {

    public List<RankInput> partition() {
        Object body = input.elements();
        if (exchange == null) {
            return split((List<?>) body);
        }
        if (request.task().isEmpty()) {
            StagedColumns columns = new StagedColumns(spool, request.columns());
            stage(List.of(), body, columns);
            return Collections.nCopies(
                    ranks, new RankInput(request, 0, columns.datasets().toArray(StagedColumns.Staged[]::new), null));
        }
        // Bytes are the text of a JSON array here, as they are for mpi:scatter.
        if (FieldValues.isPrimitiveArray(body) && !(body instanceof byte[])) {
            return split(
                    Array.getLength(body), part -> FieldValues.slice(body, (int) part.first(), (int) part.count()));
        }
        try (BodyElements elements = new BodyElements(body, exchange, JsonMode.DOUBLES)) {
            if (body instanceof Collection || body instanceof Object[]) {
                List<@Nullable Object> all = new ArrayList<>();
                elements.forEachRemaining(all::add);
                return split(all);
            }
            long total = new ElementSpool(spool).fill(elements);
            return Collections.nCopies(ranks, new RankInput(request, total, null, input.common()));
        }
    }

    private List<RankInput> split(List<?> all) {
        return split(all.size(), part -> all.subList((int) part.first(), (int) (part.first() + part.count())));
    }

    private List<RankInput> split(int total, Function<Partition, Object> share) {
        return IntStream.range(0, ranks)
                .mapToObj(rank ->
                        new RankInput(request, total, share.apply(Partition.of(total, rank, ranks)), input.common()))
                .toList();
    }

    /** A map or a record that is the whole body holds a dataset in each field; a single value there is one row. */
    private void stage(List<String> field, @Nullable Object value, StagedColumns columns) {
        if (value != null && FieldValues.isPrimitiveArray(value)) {
            columns.addArray(field, value);
            return;
        }
        Map<?, ?> fields = isSequence(value) ? null : Columns.fieldsOf(value);
        if (fields != null) {
            fields.forEach((name, member) -> {
                List<String> deeper = new ArrayList<>(field);
                deeper.add(String.valueOf(name));
                stage(deeper, Optionals.unwrap(member), columns);
            });
        } else if (field.isEmpty() || isSequence(value)) {
            try (BodyElements elements = new BodyElements(value, Objects.requireNonNull(exchange), JsonMode.LOSSLESS)) {
                columns.addElements(field, new OutcomeRows(elements.unconverted(), request.columns()));
            }
        } else {
            columns.addElements(field, Collections.singleton(value).iterator());
        }
    }

    private static boolean isSequence(@Nullable Object value) {
        return value instanceof Iterable
                || value instanceof Iterator
                || value instanceof BaseStream
                || value instanceof Object[];
    }
}
