package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RaggedIndex;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.hdf5.file.MetadataItem;
import io.github.camelmpi.hdf5.layout.DatasetPart;
import io.github.camelmpi.hdf5.layout.DraftFile;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.ValueEncoder;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one rank's task has declared. */
final class RankLayout implements Hdf5Layout {

    private final WriteRequest request;
    private final int rank;
    private final BlockPool blocks;
    private final Map<String, PartWriter> writers = new LinkedHashMap<>();
    private final List<RaggedIndexWriter> indices = new ArrayList<>();
    private final List<MetadataItem> metadata = new ArrayList<>();
    private boolean closed;

    RankLayout(WriteRequest request, int rank, BlockPool blocks) {
        this.request = request;
        this.rank = rank;
        this.blocks = blocks;
    }

    @Override
    public RowSink dataset(String path, Hdf5Type type, long rows, int... rowShape) {
        if (rows < UNKNOWN_ROWS) {
            throw new InvalidInputException(path + " has " + rows + " rows, expected 0 or more, or UNKNOWN_ROWS");
        }
        List<Long> shape = Arrays.stream(rowShape).asLongStream().boxed().toList();
        return dataset(new DatasetSpec(Hdf5Names.absolute(path), type, rows, shape, false), "");
    }

    /** @param table the group of the records whose field it is; empty if it stands alone */
    BlockSink dataset(DatasetSpec spec, String table) {
        return add(new DatasetPart(spec, true, table)).sink();
    }

    BlockSink tensor(DatasetSpec spec) {
        return add(new DatasetPart(spec, false, "")).sink();
    }

    @Override
    public RowSink tensor(String path, Hdf5Type type, long... shape) {
        long rows = shape.length == 0 ? 1 : shape[0];
        if (rows < 0) {
            throw new InvalidInputException("the tensor " + path + " has the shape " + Arrays.toString(shape));
        }
        return tensor(DatasetSpec.of(Hdf5Names.absolute(path), type, shape));
    }

    @Override
    public RaggedIndex index(String idsPath, String offsetsPath, RowSink data) {
        PartWriter indexed = writers.values().stream()
                .filter(writer -> writer.sink() == data)
                .findFirst()
                .orElseThrow(() -> new MpiException("the index " + idsPath + " is not of a dataset of this write"));
        PartWriter ids = uncounted(idsPath, Hdf5Type.UINT64);
        RaggedIndexWriter index =
                new RaggedIndexWriter(ids, uncounted(offsetsPath, Hdf5Type.INT64), indexed, rank == 0);
        indices.add(index);
        return index;
    }

    private PartWriter uncounted(String path, Hdf5Type type) {
        return add(new DatasetPart(
                new DatasetSpec(Hdf5Names.absolute(path), type, UNKNOWN_ROWS, List.of(), false), true, ""));
    }

    private PartWriter add(DatasetPart part) {
        DatasetSpec spec = part.spec();
        String path = spec.path();
        if (closed) {
            throw new MpiException(path + " is declared too late: datasets are declared before any rows are written");
        }
        if (writers.containsKey(checkedDataset(path))) {
            throw new InvalidInputException(path + " is declared twice");
        }
        PartWriter writer = new PartWriter(part, new BlockSink(spec, blocks), request.spill(rank, writers.size()));
        writers.put(path, writer);
        if (spec.type().equals(Hdf5Type.TIME)) {
            attribute(path, ValueEncoder.UNITS, ValueEncoder.TIME_UNITS);
        }
        return writer;
    }

    @Override
    public void value(String path, Object value) {
        String absolute = checkedDataset(Hdf5Names.absolute(path));
        if (value instanceof Instant time) {
            metadata.add(metadataItem(absolute, "", ValueEncoder.nanos(time)));
            attribute(absolute, ValueEncoder.UNITS, ValueEncoder.TIME_UNITS);
        } else {
            metadata.add(metadataItem(absolute, "", value));
        }
    }

    @Override
    public void attribute(String path, String name, Object value) {
        Object stored = value instanceof Instant time ? time.toString() : value;
        metadata.add(metadataItem(Hdf5Names.absolute(path), Hdf5Names.checked(name), stored));
    }

    private static MetadataItem metadataItem(String path, String attribute, Object value) {
        if (value == null) {
            throw new InvalidInputException(new MetadataItem(path, attribute, "", true).label() + " is null");
        }
        boolean scalar = !value.getClass().isArray();
        Class<?> element = scalar
                ? MethodType.methodType(value.getClass()).unwrap().returnType()
                : value.getClass().getComponentType();
        Object values = Array.newInstance(element, scalar ? 1 : Array.getLength(value));
        if (scalar) {
            Array.set(values, 0, value);
        } else {
            System.arraycopy(value, 0, values, 0, Array.getLength(value));
        }
        MetadataItem item = new MetadataItem(path, attribute, values, scalar);
        item.check();
        return item;
    }

    private static String checkedDataset(String path) {
        if (path.equals(Hdf5Names.ROOT)) {
            throw new InvalidInputException("a dataset needs a name: / is the root group");
        }
        return path;
    }

    @Override
    public Optional<Path> existingFile() {
        return request.addsToFile() ? Optional.of(request.target()) : Optional.empty();
    }

    @Override
    public Path scratchFolder() {
        Path folder = request.staging().resolve("scratch");
        folder.toFile().mkdir();
        return folder;
    }

    /** Takes no more datasets, and returns those that it has. */
    List<PartWriter> close() {
        closed = true;
        return List.copyOf(writers.values());
    }

    /** Ends the rows, and checks that they are what was declared. */
    void finish() {
        indices.forEach(RaggedIndexWriter::begin);
        writers.values().forEach(PartWriter::finish);
        indices.forEach(RaggedIndexWriter::check);
    }

    /** The datasets and indexes, and the metadata given since the last call. */
    DraftFile.Declaration takeDeclaration() {
        DraftFile.Declaration taken = new DraftFile.Declaration(
                writers.values().stream().map(PartWriter::part).toList(),
                indices.stream().map(RaggedIndexWriter::datasets).toList(),
                List.copyOf(metadata));
        metadata.clear();
        return taken;
    }
}
