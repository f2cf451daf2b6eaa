package io.github.camelmpi.it.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.tooling.model.JsonMapper;

/** The project's own files. */
final class Checkout {

    static final Path ROOT = Path.of(System.getProperty("camelmpi.checkout"));

    /** What Camel gives every component. */
    static final Set<String> CAMELS_OWN_OPTIONS = Set.of(
            "autowiredEnabled",
            "bridgeErrorHandler",
            "exceptionHandler",
            "exchangePattern",
            "healthCheckConsumerEnabled",
            "healthCheckProducerEnabled",
            "lazyStartProducer");

    private Checkout() {}

    /** The files at or under the given paths, without what a build made. */
    static List<Path> files(String... paths) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String path : paths) {
            try (Stream<Path> found = Files.walk(ROOT.resolve(path))) {
                found.filter(Files::isRegularFile)
                        .filter(file -> !ROOT.relativize(file).toString().contains("target/"))
                        .sorted()
                        .forEach(files::add);
            }
        }
        return files;
    }

    /** The generated metadata of the project's components. */
    static List<ComponentModel> components() throws IOException {
        List<ComponentModel> components = new ArrayList<>();
        for (Path file : files("camel-mpi-component/src", "routes")) {
            if (file.toString().matches(".*/src/generated/resources/.*/mpi[^/]*\\.json")) {
                components.add(JsonMapper.generateComponentModel(Files.readString(file)));
            }
        }
        return components;
    }
}
