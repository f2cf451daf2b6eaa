package io.github.camelmpi.cli.options;

import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The three ways to say where the cells are, of which a command takes one. */
public final class CircuitOptions {

    @Option(
            names = "--circuit",
            paramLabel = "FILE",
            required = true,
            description = "A SONATA circuit's circuit_config.json.")
    private @Nullable Path circuit;

    @Option(
            names = "--segments",
            paramLabel = "FILE",
            required = true,
            description = "A simulator's compartments, as CSV: id,section,x,y,z.")
    private @Nullable Path segments;

    @Option(
            names = "--cells",
            paramLabel = "FILE",
            required = true,
            description = "Placed SWC, ASC or H5 morphologies, as CSV: id,morphology,x,y,z[,qw,qx,qy,qz].")
    private @Nullable Path cells;

    public CircuitFile file(World world, CellChoice choice) {
        Form form = circuit != null ? Form.CIRCUIT : segments != null ? Form.SEGMENTS : Form.CELLS;
        return new CircuitFile(
                form,
                world.pathOnRanks(Objects.requireNonNull(ObjectUtils.firstNonNull(circuit, segments, cells)))
                        .toString(),
                choice);
    }

    /** The size of the file of segments on this machine; 0 if there is none. */
    public long segmentsBytes() {
        return segments == null ? 0 : segments.toFile().length();
    }

    public boolean areSegments() {
        return segments != null;
    }
}
