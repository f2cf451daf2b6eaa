package io.github.camelmpi.weights.input.sonata;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.morphology.MorphologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A circuit's configuration: its biophysical populations, and where their files are. Nothing else in it is looked at. */
public final class CircuitConfig {

    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)\\}|(\\w+))");
    private static final int MAX_PATH = 4096;
    private static final int MAX_NESTING = 16;

    /**
     * A biophysical population.
     *
     * @param morphologies their folder, or an H5 file that holds them all
     * @param ending that of their files
     */
    public record Nodes(String name, Path file, Path morphologies, String ending, Optional<Path> templates) {

        public MorphologyFile morphology(String name) {
            if (ending.equals(".h5") && Files.isRegularFile(morphologies)) {
                return new MorphologyFile(morphologies, name);
            }
            Path usual = morphologies.resolve(name + ending);
            Path upper = morphologies.resolve(name + ending.toUpperCase(Locale.ROOT));
            return new MorphologyFile(!Files.exists(usual) && Files.exists(upper) ? upper : usual, "");
        }
    }

    private final Path file;
    private final JsonNode root;

    public CircuitConfig(Path file) {
        this.file = file;
        this.root = JsonFile.object(file);
    }

    public Optional<Path> nodeSets() {
        return path("node_sets_file", root);
    }

    /** The files of nodes, edges and node sets that it names, whether or not an export needs them. */
    public Stream<Path> namedFiles() {
        return Stream.of("nodes_file", "edges_file", "node_sets_file")
                .flatMap(key -> root.findParents(key).stream().flatMap(object -> path(key, object).stream()));
    }

    /** In the order of the file. */
    public List<Nodes> populations() {
        JsonNode files = root.path("networks").path("nodes");
        if (!files.isArray()) {
            throw error("there is no list networks.nodes, so this is no circuit's configuration"
                    + (root.has("network") ? "; a simulation's names it under \"network\"" : ""));
        }
        Map<String, Nodes> populations = new LinkedHashMap<>();
        for (JsonNode entry : files) {
            if (!entry.path("populations").isObject()) {
                throw error(
                        "an entry of networks.nodes has no \"populations\"; list them, as in {\"NAME\": {\"type\": \"biophysical\"}}");
            }
            for (Map.Entry<String, JsonNode> population :
                    entry.path("populations").properties()) {
                JsonNode type = population.getValue().path("type");
                if ((!type.isTextual() || type.asText().strip().equalsIgnoreCase("biophysical"))
                        && populations.put(
                                        population.getKey(), nodes(population.getKey(), entry, population.getValue()))
                                != null) {
                    throw error("the population " + population.getKey() + " is listed twice");
                }
            }
        }
        if (populations.isEmpty()) {
            throw error("there is no biophysical population");
        }
        return List.copyOf(populations.values());
    }

    private Nodes nodes(String name, JsonNode entry, JsonNode own) {
        JsonNode shared = root.path("components");
        JsonNode[] alternates = {own.path("alternate_morphologies"), shared.path("alternate_morphologies")};
        Optional<Path> asc = path("neurolucida-asc", alternates);
        Optional<Path> h5 = path("h5v1", alternates);
        return new Nodes(
                name,
                path("nodes_file", entry).orElseThrow(() -> error("the population " + name + " has no nodes_file")),
                asc.or(() -> h5)
                        .or(() -> path("morphologies_dir", own, shared))
                        .orElseThrow(() -> error(
                                "the population " + name + " has neither morphologies_dir nor alternate_morphologies")),
                asc.isPresent() ? ".asc" : h5.isPresent() ? ".h5" : ".swc",
                path("biophysical_neuron_models_dir", own, shared));
    }

    /** From the first of the objects that has the key. */
    private Optional<Path> path(String key, JsonNode... objects) {
        for (JsonNode object : objects) {
            if (object.hasNonNull(key) && !object.path(key).isTextual()) {
                throw error(key + " is no path");
            }
            String text = expanded(object.path(key).asText(""), 0);
            if (text.indexOf(0) >= 0) {
                throw error(key + " is no path");
            } else if (!text.isEmpty()) {
                return Optional.of(file.toAbsolutePath().resolveSibling(text));
            }
        }
        return Optional.empty();
    }

    private String expanded(String text, int depth) {
        StringBuilder whole = new StringBuilder();
        Matcher variable = VARIABLE.matcher(text);
        while (variable.find()) {
            String name = Objects.requireNonNullElse(variable.group(1), variable.group(2));
            JsonNode value = root.path("manifest").path("$" + name);
            if (!value.isTextual() && !name.equals("configdir")) {
                throw error("$" + name + " is not in the manifest");
            }
            if (depth > MAX_NESTING || whole.length() > MAX_PATH) {
                throw error("the manifest's $" + name + " refers to itself, or is longer than any path");
            }
            variable.appendReplacement(
                    whole, Matcher.quoteReplacement(value.isTextual() ? expanded(value.asText(), depth + 1) : "."));
        }
        return variable.appendTail(whole).toString();
    }

    private InvalidInputException error(String problem) {
        return new InvalidInputException(file + ": " + problem);
    }
}
