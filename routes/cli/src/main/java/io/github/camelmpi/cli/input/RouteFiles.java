package io.github.camelmpi.cli.input;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** The YAML files that {@code run} was given. */
public record RouteFiles(Map<Path, String> texts) {

    /** Graphical editors write the parts of a URI as parameters. */
    private static final Pattern TASK_ROUTE = Pattern.compile(
            "(?m)^[^#\n]*\\buri\\W+mpi(:(//)?task\\b|\\W+parameters\\b\\W+(\\w+\\W+[\\w.-]+\\W+){0,2}operation\\W+task\\b)");

    /** A task route may call such a route in another file. */
    private static final Pattern SUBROUTE =
            Pattern.compile("\\bfrom\\W+((id|description):.*\\s+)*uri\\W+(direct|seda)\\b");

    public static RouteFiles read(List<Path> paths) throws IOException {
        Map<Path, String> texts = new LinkedHashMap<>();
        for (Path path : paths) {
            for (Path file : Files.isDirectory(path) ? list(path) : List.of(path)) {
                texts.put(file.toAbsolutePath().normalize(), TextFile.read(file));
            }
        }
        return new RouteFiles(texts);
    }

    public boolean mention(String word) {
        return texts.values().stream().anyMatch(text -> text.contains(word));
    }

    /** The ranks launch before Camel has read the routes, so the text tells which files they need. */
    public void declareTaskRoutes(WorldConfiguration world) {
        if (texts.values().stream().noneMatch(TASK_ROUTE.asPredicate())) {
            return;
        }
        List<String> resources = new ArrayList<>();
        if (world.getTaskRoutes() != null) {
            resources.add(world.getTaskRoutes());
        }
        texts.forEach((file, text) -> {
            if (TASK_ROUTE.matcher(text).find() || SUBROUTE.matcher(text).find()) {
                if (file.toString().contains(",") || !isYaml(file)) {
                    throw new InvalidInputException(
                            "the ranks must load " + file + ", so its path must end in .yaml and have no comma");
                }
                resources.add(file.toString());
            }
        });
        world.setTaskRoutes(String.join(",", resources));
    }

    public void loadInto(CamelContext context) {
        List<Resource> resources = new ArrayList<>();
        texts.forEach((file, text) -> resources.add(ResourceHelper.fromString(location(file), text)));
        try {
            // One file may use the templates and beans of another, so all are loaded together.
            PluginHelper.getRoutesLoader(context).loadRoutes(resources);
        } catch (Exception e) {
            String where = texts.size() == 1 ? texts.keySet().iterator().next() + ": " : "";
            throw new InvalidInputException(where + ErrorMessages.describe(e), e);
        }
    }

    /** Camel chooses its parser by all that follows the first dot of a name, and knows no "yml". */
    private static String location(Path file) {
        String name = String.valueOf(file.getFileName()).replaceFirst("\\.ya?ml$", "");
        return "file:" + file.resolveSibling(name.replace('.', '_') + ".yaml");
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(RouteFiles::isYaml).sorted().toList();
            if (files.isEmpty()) {
                throw new InvalidInputException(folder + " holds no .yaml file");
            }
            return files;
        }
    }

    private static boolean isYaml(Path file) {
        return file.toString().endsWith(".yaml") || file.toString().endsWith(".yml");
    }
}
