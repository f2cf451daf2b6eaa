package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** An example with a POM of its own, copied out of the checkout and built against camel-mpi's jars as a user's is. */
public final class OutsideProject {

    private static final Path CHECKOUT = Path.of(System.getProperty("camelmpi.checkout"));
    private static final Path GROUP = Path.of("io/github/camelmpi");

    private final Path folder;
    private final Path project;
    private final Map<String, String> environment = new HashMap<>();

    private OutsideProject(Path folder) {
        this.folder = folder;
        this.project = folder.resolve("project");
    }

    public static OutsideProject build(String example, Path folder) throws Exception {
        return build("examples/" + example, folder, Map.of());
    }

    /** @param changes what to replace in its POM */
    static OutsideProject build(String path, Path folder, Map<String, String> changes) throws Exception {
        OutsideProject outside = new OutsideProject(folder);
        outside.copy(CHECKOUT.resolve(path));
        for (Map.Entry<String, String> change : changes.entrySet()) {
            String pom = Files.readString(outside.resolve("pom.xml"));
            assertThat(pom).contains(change.getKey());
            Files.writeString(outside.resolve("pom.xml"), pom.replace(change.getKey(), change.getValue()));
        }
        Path log = folder.resolve("build.log");
        Process maven = outside.start(log, "mvn", "-B", "-q", "-Dmaven.repo.local=" + outside.repository(), "package");
        assertThat(maven.waitFor()).as(() -> contentOf(log.toFile())).isZero();
        return outside;
    }

    Path resolve(String path) {
        return project.resolve(path);
    }

    /** Variables for the processes that are started from now on. */
    Map<String, String> environment() {
        return environment;
    }

    Process java(Path log, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return start(log, Stream.concat(Stream.of(java), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs Java to its successful end, and returns what it printed. */
    String runJava(String... arguments) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        Process host = java(output, arguments);
        try {
            assertThat(host.waitFor()).as(() -> contentOf(output.toFile())).isZero();
        } finally {
            host.destroyForcibly();
        }
        return Files.readString(output);
    }

    private Process start(Path log, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        return builder.directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private void copy(Path example) throws IOException {
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file : files.filter(it -> !it.startsWith(example.resolve("target")))
                    .toList()) {
                Files.copy(file, project.resolve(example.relativize(file).toString()));
            }
        }
    }

    /**
     * A local repository that links to the user's for everything but our group. That holds only what {@code mvn install}
     * would add, so the build also shows that an application needs neither mpi.jar nor jhdf5.
     */
    private Path repository() throws IOException {
        Path repository = folder.resolve("repository");
        Path users =
                Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
        Path ours = repository;
        for (Path name : GROUP) {
            Files.createDirectories(ours);
            try (Stream<Path> entries = Files.list(Files.createDirectories(users))) {
                for (Path entry : entries.filter(it -> !it.endsWith(name)).toList()) {
                    Files.createSymbolicLink(ours.resolve(entry.getFileName()), entry);
                }
            }
            users = users.resolve(name);
            ours = ours.resolve(name);
        }
        install(ours, "camel-mpi", CHECKOUT);
        install(ours, "camel-mpi-component", CHECKOUT.resolve("camel-mpi-component"));
        install(ours, "camel-mpi-routes-parent", CHECKOUT.resolve("routes"));
        install(ours, "camel-mpi-sweep", CHECKOUT.resolve("routes/sweep"));
        install(ours, "camel-mpi-weights", CHECKOUT.resolve("routes/weights"));
        install(ours, "camel-mpi-pipeline", CHECKOUT.resolve("routes/pipeline"));
        install(ours, "camel-mpi-routes", CHECKOUT.resolve("routes/standalone"));
        return repository;
    }

    private static void install(Path group, String artifact, Path module) throws IOException {
        Matcher declared = Pattern.compile("<version>(.*?)<").matcher(Files.readString(CHECKOUT.resolve("pom.xml")));
        String version = declared.results().findFirst().orElseThrow().group(1);
        Path base = Files.createDirectories(group.resolve(artifact).resolve(version))
                .resolve(artifact + "-" + version);
        Files.copy(module.resolve("pom.xml"), Path.of(base + ".pom"));
        Path classes = module.resolve("target/classes");
        if (!Files.readString(module.resolve("pom.xml")).contains("<packaging>pom")) {
            Files.createDirectories(classes);
            int status = ToolProvider.findFirst("jar")
                    .orElseThrow()
                    .run(System.out, System.err, "-cf", base + ".jar", "-C", classes.toString(), ".");
            assertThat(status).isZero();
        }
    }
}
