package io.github.camelmpi.hdf5.tensors;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.StreamSupport;

/** Reads the header of a safetensors file: its length, and JSON that gives each tensor's type, shape and bytes. */
final class SafetensorsHeader {

    /** The format's own limit. */
    private static final long MOST_BYTES = 100_000_000;

    private static final Map<String, Hdf5Type> TYPES = Map.ofEntries(
            Map.entry("F64", Hdf5Type.FLOAT64),
            Map.entry("F32", Hdf5Type.FLOAT32),
            Map.entry("F16", Hdf5Type.FLOAT16),
            Map.entry("BF16", Hdf5Type.BFLOAT16),
            Map.entry("I64", Hdf5Type.INT64),
            Map.entry("I32", Hdf5Type.INT32),
            Map.entry("I16", Hdf5Type.INT16),
            Map.entry("I8", Hdf5Type.INT8),
            Map.entry("U64", Hdf5Type.UINT64),
            Map.entry("U32", Hdf5Type.UINT32),
            Map.entry("U16", Hdf5Type.UINT16),
            Map.entry("U8", Hdf5Type.UINT8),
            Map.entry("BOOL", Hdf5Type.BOOLEAN),
            Map.entry("C64", new Hdf5Type(Hdf5Type.Kind.COMPLEX, 8)));

    private SafetensorsHeader() {}

    /** Adds a file's tensors and metadata to a model. */
    static void read(Path file, InputStream in, Model model) throws IOException {
        long size = Files.size(file);
        long length = ByteBuffer.wrap(in.readNBytes(Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
        if (length < 0 || length > Math.min(MOST_BYTES, size - Long.BYTES)) {
            throw new InvalidInputException(file + " is cut short or damaged: it has " + size
                    + " bytes, and its header is said to take " + Long.toUnsignedString(length));
        }
        long start = Long.BYTES + length;
        List<StoredTensor> tensors = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field :
                ModelFiles.json(file, in.readNBytes((int) length)).properties()) {
            if (field.getKey().equals("__metadata__")) {
                field.getValue()
                        .properties()
                        .forEach(item -> model.metadata()
                                .merge(
                                        item.getKey(),
                                        item.getValue().isTextual()
                                                ? item.getValue().asText()
                                                : item.getValue().toString(),
                                        (first, next) -> first.lines().anyMatch(next::equals) || first.equals(next)
                                                ? first
                                                : first + "\n" + next));
            } else {
                tensors.add(tensor(file, start, field.getKey(), field.getValue()));
            }
        }
        tensors.sort(Comparator.comparingLong(StoredTensor::offset)
                .thenComparingLong(tensor -> tensor.spec().bytes()));
        long end = start;
        for (StoredTensor tensor : tensors) {
            if (tensor.offset() != end) {
                throw new InvalidInputException(file + " is damaged: the tensor "
                        + tensor.spec().path().substring(1) + " overlaps another, or follows a gap");
            }
            end += tensor.spec().bytes();
        }
        if (end != size) {
            throw new InvalidInputException(file + (end > size ? " is cut short" : " is damaged")
                    + ": its tensors end at byte " + end + ", but it has " + size);
        }
        model.tensors().addAll(tensors);
    }

    private static StoredTensor tensor(Path file, long start, String name, JsonNode entry) {
        String where = file + ", tensor " + name + ",";
        String dtype = entry.path("dtype").asText();
        // HDF5 cannot describe these floats, most of which have no infinity.
        boolean bits = dtype.startsWith("F8_");
        Hdf5Type type = bits ? Hdf5Type.UINT8 : TYPES.get(dtype);
        if (type == null) {
            throw new InvalidInputException(where + " has the type \"" + dtype + "\", expected F8_* or one of "
                    + new TreeSet<>(TYPES.keySet()));
        }
        long[] shape = sizes(where, entry, "shape");
        long[] range = sizes(where, entry, "data_offsets");
        DatasetSpec spec = ModelFiles.spec(where, name, type, shape);
        if (range.length != 2 || range[1] - range[0] != spec.bytes()) {
            throw new InvalidInputException(where + " is damaged: " + dtype + " of shape " + Arrays.toString(shape)
                    + " takes " + spec.bytes() + " bytes, but its offsets are " + Arrays.toString(range));
        }
        return new StoredTensor(spec, bits ? dtype : "", file, start + range[0], ByteOrder.LITTLE_ENDIAN, false, false);
    }

    private static long[] sizes(String where, JsonNode entry, String field) {
        JsonNode list = entry.path(field);
        if (!list.isArray()
                || !StreamSupport.stream(list.spliterator(), false)
                        .allMatch(size -> size.isIntegralNumber() && size.canConvertToLong() && size.asLong() >= 0)) {
            throw new InvalidInputException(where + " is damaged: its " + field + " is no list of sizes");
        }
        return StreamSupport.stream(list.spliterator(), false)
                .mapToLong(JsonNode::asLong)
                .toArray();
    }
}
