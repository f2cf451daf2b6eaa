package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.pipeline.checksum.CircuitChecksums;
import io.github.camelmpi.weights.input.circuit.CellChoice;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that a run's results depend on. A run that was cut short resumes only if all this is the same.
 *
 * @param inputs its files, by the name of their parameter
 * @param referenced the checksums of the morphologies and field files that those name, by path
 * @param configuration its other parameters
 */
record RunSpec(
        PipelineTemplate template,
        Map<String, Input> inputs,
        Map<String, String> referenced,
        Map<String, String> configuration) {

    /** Follows the inputs, of which a file that has arrived is the first stage's, to the files that they name. */
    static RunSpec of(
            CamelContext context, World world, TemplateArguments arguments, CellChoice choice, @Nullable Path arrived) {
        Map<String, String> configuration = arguments.affectingResults();
        configuration.keySet().removeAll(List.of("config", "electrodes", "circuit", "cells", "segments"));
        Map<String, Input> inputs = new TreeMap<>();
        for (String name : List.of("config", "electrodes")) {
            arguments.find(name).ifPresent(file -> inputs.put(name, Input.of(context, file)));
        }
        if (arrived != null) {
            inputs.put(
                    arguments.template().input(),
                    Input.of(context, arrived.toAbsolutePath().toString()));
        }

        Map<String, String> circuits = new TreeMap<>();
        for (String name : List.of("circuit", "cells", "segments")) {
            arguments
                    .find(name)
                    .ifPresent(file -> circuits.put(
                            name, world.pathOnRanks(Path.of(file)).normalize().toString()));
        }
        CircuitChecksums.Request request =
                new CircuitChecksums.Request(circuits, choice, fields(inputs.get("electrodes"), world));
        CircuitChecksums.Result found = circuits.containsKey("circuit")
                        || (world.remoteFiles().isPresent() && !circuits.isEmpty())
                ? world.call(
                        TaskSpec.of(CircuitChecksums.NAME)
                                .withCommunicator(arguments.find("communicator").orElse(null)),
                        request,
                        CircuitChecksums.Result.class)
                : CircuitChecksums.of(request);
        circuits.forEach((name, file) ->
                inputs.put(name, new Input(file, found.circuits().getOrDefault(name, ""))));
        return new RunSpec(arguments.template(), inputs, new TreeMap<>(found.referenced()), configuration);
    }

    /** A wrong file names none: the stage that reads it fails the run, and the manifest says why. */
    private static List<String> fields(@Nullable Input electrodes, World world) {
        if (electrodes == null) {
            return List.of();
        }
        Path file = Path.of(electrodes.location());
        Path folder = world.remoteFiles().map(RemoteFiles::directory).orElse(file.resolveSibling(""));
        try {
            return ElectrodeList.read(file, folder).fields().stream()
                    .map(Path::toString)
                    .toList();
        } catch (InvalidInputException wrong) {
            return List.of();
        }
    }

    /**
     * A file as it was when a run began.
     *
     * @param location an absolute path, or a resource such as {@code classpath:space.yaml}
     * @param sha256 its checksum, or an empty string if it could not be read
     */
    record Input(String location, String sha256) {

        /** An unreadable file is no error yet: the stage that needs it fails the run, and the manifest says why. */
        static Input of(CamelContext context, String name) {
            String location = ResourceHelper.hasScheme(name)
                    ? name
                    : Path.of(name).toAbsolutePath().normalize().toString();
            try (InputStream bytes = open(context, location)) {
                return new Input(location, DigestUtils.sha256Hex(bytes));
            } catch (IOException | InvalidInputException unreadable) {
                return new Input(location, "");
            }
        }

        /** A run reads its inputs more than once, and would wait for ever for a pipe's second writer. */
        static void refusePipe(String location) {
            File file = new File(location);
            if (file.exists() && !file.isFile() && !file.isDirectory()) {
                throw new InvalidInputException(
                        location + " is a pipe or a device, but each run reads it anew; save it as a file");
            }
        }

        static InputStream open(CamelContext context, String location) throws IOException {
            refusePipe(location);
            return ResourceHelper.hasScheme(location)
                    ? ResourceHelper.resolveMandatoryResourceAsInputStream(context, location)
                    : Files.newInputStream(Path.of(location));
        }
    }
}
