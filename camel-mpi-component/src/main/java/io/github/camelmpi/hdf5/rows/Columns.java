package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Optionals;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.wire.payload.RecordType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes elements as rows, with a dataset for each field. Nested records and maps become groups. */
public final class Columns {

    /**
     * One field and its dataset.
     *
     * @param field the names that lead to it
     * @param chosen whether the user chose its type
     */
    public record Column(List<String> field, DatasetSpec spec, boolean chosen) implements PlainRecord {}

    /** A column's sink, or a group of further nodes. */
    private static final class Node {
        final Map<String, Node> members = new LinkedHashMap<>();

        @Nullable
        BlockSink sink;

        boolean chosen;
    }

    private final Node root = new Node();
    private long element;

    /**
     * @param depth how many of each field's names lead to the elements themselves
     * @param sinks opens the sink of each column
     * @param first the number of the first element, for messages
     */
    public Columns(List<Column> columns, int depth, Function<DatasetSpec, BlockSink> sinks, long first) {
        this.element = first;
        for (Column column : columns) {
            Node node = root;
            for (String name : column.field().subList(depth, column.field().size())) {
                node = node.members.computeIfAbsent(name, absent -> new Node());
            }
            node.sink = sinks.apply(column.spec());
            node.chosen = column.chosen();
        }
    }

    /**
     * The columns of elements like these: the fields and shapes of the first, with types that hold the numbers of all.
     *
     * @param prefix the names that lead to the elements themselves
     */
    public static List<Column> infer(List<?> sample, List<String> prefix, ColumnOptions options) {
        List<Column> columns = new ArrayList<>();
        infer(sample, false, new ArrayList<>(prefix), options, columns);
        return columns;
    }

    private static void infer(
            List<?> given, boolean declared, List<String> field, ColumnOptions options, List<Column> columns) {
        List<?> sample = given.stream().map(Optionals::unwrap).toList();
        Map<?, ?> first = sample.isEmpty() ? null : fieldsOf(sample.get(0));
        if (first == null) {
            columns.add(new Column(
                    List.copyOf(field),
                    dataset(sample, declared, field, options),
                    options.chosenType(field).isPresent()));
            return;
        }
        if (first.isEmpty() || field.size() > 64) {
            throw new InvalidInputException("cannot write " + options.path(field) + ": its first element "
                    + (first.isEmpty() ? "has no fields" : "contains itself"));
        }
        List<Map<String, @Nullable Object>> all =
                sample.stream().map(Columns::byName).toList();
        for (Object key : first.keySet()) {
            String name = String.valueOf(key);
            field.add(name);
            List<?> values = all.stream().map(fields -> fields.get(name)).toList();
            infer(values, sample.get(0) instanceof Record, field, options, columns);
            field.remove(field.size() - 1);
        }
    }

    private static DatasetSpec dataset(List<?> sample, boolean declared, List<String> field, ColumnOptions options) {
        Hdf5Type type = null;
        for (Object value : sample) {
            type = NumberValues.wider(type, FieldValues.type(value, declared, options.textWidth()));
        }
        String path = options.path(field);
        Object first = sample.isEmpty() ? null : sample.get(0);
        if (first != null && type != null && type.kind() == Hdf5Type.Kind.OTHER) {
            throw new InvalidInputException("cannot write a " + first.getClass().getTypeName() + " as a row of " + path
                    + ": expected numbers, booleans, text or times, arrays or lists of them, or a record or map");
        }
        Hdf5Type chosen = options.chosenType(field).orElse(type == null ? Hdf5Type.FLOAT64 : type);
        return new DatasetSpec(path, chosen, Hdf5Layout.UNKNOWN_ROWS, FieldValues.shape(first), false);
    }

    /** The group whose datasets these columns are, or an empty string if the elements have no fields. */
    public static String table(List<Column> columns, List<String> prefix, ColumnOptions options) {
        boolean fields = columns.get(0).field().size() > prefix.size();
        return fields ? Hdf5Names.absolute(options.dataset() + "/" + String.join("/", prefix)) : "";
    }

    /** A copy of an element's arrays, lists and maps, to keep while a source that reuses them goes on. */
    public static @Nullable Object snapshot(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, member) -> copy.put(key, snapshot(member)));
            return copy;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Columns::snapshot).toList();
        }
        if (value instanceof Object[] items) {
            return snapshot(Arrays.asList(items));
        }
        if (value != null && value.getClass().isArray()) {
            return FieldValues.slice(value, 0, Array.getLength(value));
        }
        Map<?, ?> bean = value instanceof Record ? null : fieldsOf(value);
        return bean == null ? value : snapshot(bean);
    }

    /** Writes the next element. */
    public void put(@Nullable Object value) {
        put(value, root);
        element++;
    }

    private void put(@Nullable Object given, Node node) {
        Object value = Optionals.unwrap(given);
        if (node.sink != null) {
            FieldValues.put(value, node.sink, node.chosen);
            return;
        }
        Map<String, @Nullable Object> fields = byName(value);
        if (!fields.keySet().equals(node.members.keySet())) {
            throw new InvalidInputException("element " + element + " has the fields " + fields.keySet()
                    + ", but the first element has " + node.members.keySet());
        }
        node.members.forEach((name, member) -> put(fields.get(name), member));
    }

    /** The fields of a record, bean or map by name, or null if the value is not made of fields. */
    public static @Nullable Map<?, ?> fieldsOf(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        if (value instanceof Record) {
            // By its accessors, since a conversion would lose the types of its numbers and times.
            return RecordType.of(value.getClass()).components(value);
        }
        boolean bean = value != null
                && !FieldValues.isSingle(value)
                && !FieldValues.isSequence(value)
                && Payloads.isBean(value);
        return bean ? Binding.bind(value, Map.class) : null;
    }

    private static Map<String, @Nullable Object> byName(@Nullable Object value) {
        Map<?, ?> fields = fieldsOf(value);
        Map<String, @Nullable Object> named = new HashMap<>();
        if (fields != null) {
            fields.forEach((key, member) -> named.put(String.valueOf(key), member));
        }
        return named;
    }
}
