package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.field.FieldFile;
import io.github.camelmpi.weights.field.TileCache;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Electrodes of any types, in any order: each type's kernel fills that type's columns. It holds the field files open. */
public final class MixedKernel implements WeightKernel, AutoCloseable {

    private record Part(WeightKernel kernel, int[] columns, double[] weights) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<LineSources> clamping = new ArrayList<>();
    private final Map<String, FieldFile> fields = new HashMap<>();
    private final TileCache tiles = new TileCache();

    public MixedKernel(List<Electrode> electrodes, double sigma, double minDistance) {
        try {
            for (ElectrodeType type : ElectrodeType.values()) {
                int[] columns = IntStream.range(0, electrodes.size())
                        .filter(column -> electrodes.get(column).type() == type)
                        .toArray();
                if (columns.length > 0) {
                    List<Electrode> own =
                            Arrays.stream(columns).mapToObj(electrodes::get).toList();
                    WeightKernel kernel = switch (type) {
                        case LINE_SOURCE -> lineSources(own, sigma, minDistance);
                        case POINT_SOURCE -> lineSources(own, sigma, minDistance)::weighMidpoint;
                        case CSD_SPHERE -> CsdVolumes.spheres(own);
                        case CSD_PLANE, CSD_DISK -> CsdVolumes.slabs(own, ArrayAxis.of(type, electrodes));
                        case RECIPROCITY -> new Reciprocity(fieldsOf(own));
                        case DIPOLE_RECIPROCITY -> new DipoleReciprocity(fieldsOf(own));
                    };
                    parts.add(new Part(kernel, columns, new double[columns.length]));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private LineSources lineSources(List<Electrode> electrodes, double sigma, double minDistance) {
        LineSources kernel = new LineSources(electrodes, sigma, minDistance);
        clamping.add(kernel);
        return kernel;
    }

    private List<FieldFile> fieldsOf(List<Electrode> electrodes) {
        return electrodes.stream()
                .map(electrode -> Objects.requireNonNull(electrode.field(), "field"))
                .map(path -> fields.computeIfAbsent(path, key -> FieldFile.open(Path.of(key), tiles)))
                .toList();
    }

    @Override
    public void begin(Compartments cell) {
        parts.forEach(part -> part.kernel().begin(cell));
    }

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        if (parts.size() == 1) {
            parts.get(0).kernel().weigh(cell, compartment, row);
            return;
        }
        for (Part part : parts) {
            part.kernel().weigh(cell, compartment, part.weights());
            for (int e = 0; e < part.columns().length; e++) {
                row[part.columns()[e]] = part.weights()[e];
            }
        }
    }

    /** How many weights so far were computed at the minimum distance. */
    public long clamped() {
        return clamping.stream().mapToLong(LineSources::clamped).sum();
    }

    @Override
    public void close() {
        fields.values().forEach(FieldFile::close);
    }
}
