package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The jars and folders of {@code --classpath}. */
public final class UserClasspath {

    private UserClasspath() {}

    /** Gives them to the ranks, and to this thread's context class loader, where Camel looks. */
    public static void add(String classpath, WorldConfiguration world) throws IOException {
        List<URL> urls = new ArrayList<>();
        List<String> entries = new ArrayList<>();
        if (world.getClasspath() != null) {
            entries.add(world.getClasspath());
        }
        for (String entry : classpath.split(":")) {
            for (Path path : expand(entry)) {
                urls.add(path.toUri().toURL());
                entries.add(path.toAbsolutePath().normalize().toString());
            }
        }
        world.setClasspath(String.join(":", entries));
        Thread thread = Thread.currentThread();
        thread.setContextClassLoader(new URLClassLoader(urls.toArray(URL[]::new), thread.getContextClassLoader()));
    }

    private static List<Path> expand(String entry) throws IOException {
        if (entry.isEmpty()) {
            return List.of();
        }
        boolean allJars = entry.equals("*") || entry.endsWith("/*");
        Path path = Path.of(allJars ? entry.substring(0, entry.length() - 1) + "." : entry);
        if (!Files.exists(path)) {
            throw new InvalidInputException("--classpath: " + entry + " does not exist"
                    + (entry.contains(",") ? "; separate entries with colons" : ""));
        }
        if (!allJars) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }
}
