package io.github.camelmpi.pipeline.checksum;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.Checksums;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The checksums of a circuit and of the files that go with it, taken where they are: on the host, or on a rank. */
public final class CircuitChecksums implements Task<CircuitChecksums.Request, CircuitChecksums.Result> {

    public static final String NAME = "camel-mpi.checksums";

    /**
     * @param circuits absolute paths, by the name of their parameter
     * @param fields the electrodes' field files
     */
    public record Request(Map<String, String> circuits, CellChoice choice, List<String> fields) {}

    /**
     * A file that cannot be read has an empty checksum, and names no others: the stage that needs it fails the run.
     *
     * @param circuits by the name of their parameter
     * @param referenced node files, templates, morphologies and field files, by path
     */
    public record Result(Map<String, String> circuits, Map<String, String> referenced) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Result run(Request request, TaskContext context) {
        return of(request);
    }

    public static Result of(Request request) {
        Map<String, String> circuits = new TreeMap<>();
        request.circuits().forEach((role, file) -> circuits.put(role, sha256(Path.of(file))));
        Map<String, String> referenced = new TreeMap<>();
        Stream.concat(
                        request.fields().stream().map(Path::of),
                        request.circuits().entrySet().stream()
                                .flatMap(circuit ->
                                        referenced(circuit.getKey(), circuit.getValue(), request.choice()).stream()))
                .map(file -> file.toAbsolutePath().normalize())
                .forEach(file -> referenced.put(file.toString(), sha256(file)));
        return new Result(circuits, referenced);
    }

    private static Collection<Path> referenced(String role, String file, CellChoice choice) {
        try {
            return Files.isRegularFile(Path.of(file))
                    ? new CircuitFile(CircuitFile.Form.valueOf(role.toUpperCase(Locale.ROOT)), file, choice)
                            .referenced()
                    : List.of();
        } catch (InvalidInputException wrong) {
            return List.of();
        }
    }

    private static String sha256(Path file) {
        try {
            return Files.isRegularFile(file) ? Checksums.sha256(file) : "";
        } catch (IOException unreadable) {
            return "";
        }
    }
}
