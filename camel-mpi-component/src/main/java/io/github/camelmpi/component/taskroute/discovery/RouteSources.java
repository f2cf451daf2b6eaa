package io.github.camelmpi.component.taskroute.discovery;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.frame.RankSettings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/** Reads the option {@code taskRoutes}: route classes and resources, separated by commas. */
public final class RouteSources {

    private static final Pattern RESOURCE = Pattern.compile("(?i).*([:/]|\\.(ya?ml|xml)$).*");

    private RouteSources() {}

    static List<String> split(@Nullable String sources) {
        return sources == null
                ? List.of()
                : Arrays.stream(sources.split(","))
                        .map(String::strip)
                        .filter(source -> !source.isEmpty())
                        .distinct()
                        .toList();
    }

    /** A builder for each source. A file that was both named and found, in two spellings, is loaded once. */
    public static List<RoutesBuilder> load(String sources, List<RankSettings.RouteFile> files, CamelContext context)
            throws Exception {
        List<RoutesBuilder> builders = new ArrayList<>();
        Map<String, Resource> resources = new LinkedHashMap<>();
        for (String source : split(sources)) {
            RankSettings.RouteFile sent = files.stream()
                    .filter(file -> file.source().equals(source))
                    .findFirst()
                    .orElse(null);
            if (sent != null) {
                resources.putIfAbsent(
                        sent.path(), plainlyNamed(ResourceHelper.fromBytes(location(sent.path()), sent.content())));
            } else if (RESOURCE.matcher(source).matches()) {
                Resource resource = resource(source, context);
                resources.putIfAbsent(resource.getURI().normalize().toString(), plainlyNamed(resource));
            } else {
                builders.add(create(source, context));
            }
        }
        if (!resources.isEmpty()) {
            builders.addAll(PluginHelper.getRoutesLoader(context).findRoutesBuilders(resources.values()));
        }
        return builders;
    }

    private static Resource resource(String source, CamelContext context) {
        boolean plainFile = !ResourceHelper.hasScheme(source) && Files.exists(Path.of(source));
        Resource resource = ResourceHelper.resolveResource(context, plainFile ? location(source) : source);
        if (resource == null || !resource.exists()) {
            throw new InvalidInputException("taskRoutes names " + source + ", which this rank cannot find");
        }
        return resource;
    }

    /** Camel decodes a file's location as it would a URL's query. */
    private static String location(String path) {
        return "file:"
                + URLEncoder.encode(path, StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/");
    }

    /** Camel chooses its parser by all that follows the first dot of a name, and knows no "yml". */
    private static Resource plainlyNamed(Resource resource) throws IOException {
        String location = resource.getLocation();
        if (!location.matches(".*(\\.yml|\\.[^/]*\\.yaml)")) {
            return resource;
        }
        try (InputStream in = resource.getInputStream()) {
            return ResourceHelper.fromBytes(location.replace('.', '_') + ".yaml", in.readAllBytes());
        }
    }

    private static RoutesBuilder create(String name, CamelContext context) throws ReflectiveOperationException {
        Class<?> type = context.getClassResolver().resolveClass(name);
        if (type == null || !RoutesBuilder.class.isAssignableFrom(type)) {
            throw new InvalidInputException("taskRoutes names " + name + ", which is "
                    + (type == null ? "neither a class on this rank nor a YAML file" : "no RouteBuilder"));
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return (RoutesBuilder) constructor.newInstance();
        } catch (NoSuchMethodException e) {
            throw new InvalidInputException(
                    "taskRoutes names " + name + ", which needs a constructor without arguments");
        }
    }
}
