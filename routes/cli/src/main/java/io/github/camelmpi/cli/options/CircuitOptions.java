package io.github.camelmpi.cli.options;

import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.circuit.CircuitFile.Form;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The two ways to say where the cells are, of which a command takes one. */
public final class CircuitOptions {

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
            description = "Placed SWC morphologies, as CSV: id,morphology,x,y,z[,qw,qx,qy,qz].")
    private @Nullable Path cells;

    public CircuitFile file(World world) {
        Path path = segments != null ? segments : Objects.requireNonNull(cells);
        return new CircuitFile(
                segments != null ? Form.SEGMENTS : Form.CELLS,
                world.pathOnRanks(path).toString());
    }
}
