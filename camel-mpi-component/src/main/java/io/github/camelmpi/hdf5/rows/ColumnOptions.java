package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How plain values become datasets.
 *
 * @param dataset the dataset that values go to, or the group for their fields; empty for the default
 * @param textWidth the bytes that a text takes
 * @param types the names of types by field, for fields whose values would suggest another
 */
public record ColumnOptions(String dataset, int textWidth, Map<String, String> types) {

    private static final String DEFAULT_DATASET = "data";
    private static final Pattern TEXT = Pattern.compile("text\\((\\d{1,9})\\)");
    private static final List<Hdf5Type> NAMED = List.of(
            Hdf5Type.FLOAT64,
            Hdf5Type.FLOAT32,
            Hdf5Type.INT64,
            Hdf5Type.INT32,
            Hdf5Type.INT16,
            Hdf5Type.INT8,
            Hdf5Type.UINT64,
            Hdf5Type.UINT32,
            Hdf5Type.UINT16,
            Hdf5Type.UINT8,
            Hdf5Type.BOOLEAN,
            Hdf5Type.TIME);

    public ColumnOptions {
        Hdf5Names.absolute(dataset);
        if (textWidth < 1) {
            throw new InvalidInputException("textWidth is " + textWidth + ", expected 1 byte or more");
        }
        types = Map.copyOf(types);
        types.forEach(ColumnOptions::parse);
    }

    public ColumnOptions withDataset(String name) {
        return new ColumnOptions(name, textWidth, types);
    }

    /** The dataset of a field, given the names that lead to it; none lead to a value that has no fields. */
    public String path(List<String> field) {
        return Hdf5Names.absolute(
                field.isEmpty() && dataset.isEmpty() ? DEFAULT_DATASET : dataset + "/" + String.join("/", field));
    }

    /**
     * What {@link #types} calls a field: its names joined by slashes. Without any it is {@code data}, or its dataset's
     * last name.
     */
    public String key(List<String> field) {
        if (!field.isEmpty()) {
            return String.join("/", field);
        }
        String path = types.containsKey(DEFAULT_DATASET) ? DEFAULT_DATASET : path(field);
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The type that the user chose for a field. */
    public Optional<Hdf5Type> chosenType(List<String> field) {
        String key = key(field);
        return Optional.ofNullable(types.get(key)).map(name -> parse(key, name));
    }

    /** Refuses a type for a field that does not exist, which is most likely misspelt. */
    public void checkTypesAreOf(List<List<String>> fields) {
        List<String> keys = fields.stream().map(this::key).toList();
        for (String key : types.keySet()) {
            if (!keys.isEmpty() && !keys.contains(key)) {
                throw new InvalidInputException("types." + key + " names no field; the fields are " + keys);
            }
        }
    }

    private static Hdf5Type parse(String field, String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT);
        Matcher text = TEXT.matcher(wanted);
        if (text.matches()) {
            return Hdf5Type.text(Integer.parseInt(text.group(1)));
        }
        return NAMED.stream()
                .filter(type -> type.toString().equals(wanted))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "types." + field + " is " + name + ", expected text(WIDTH) or one of " + NAMED));
    }
}
