package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.WorldContract.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeVersionTest {

    private static final String TASK = """
            public class Version implements io.github.camelmpi.api.Task<Object, String> {
                public String run(Object input, io.github.camelmpi.api.TaskContext context) {
                    return "%s";
                }
            }
            """;
    private static final String ROUTE = """
            - from:
                uri: mpi:task:routed
                steps:
                  - setBody:
                      constant: %s
            """;

    @TempDir
    Path folder;

    @Test
    void aRelaunchRunsTheCodeThatTheWorldBeganWith() throws IOException {
        deploy("one");
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(1);
        configuration.setClasspath(folder.resolve("tasks.jar").toString());
        configuration.getTasks().put("version", "Version");
        configuration.setTaskRoutes(folder.resolve("routes.yaml").toString());

        try (World world = World.create(configuration)) {
            world.start();
            long first = Processes.ranks(world).get(0);
            deploy("two");
            assertThat(versions(world)).containsExactly("one", "one");

            Processes.kill(first);
            until(() -> world.status().restarts() == 1);
            assertThat(versions(world)).containsExactly("one", "one");
        }
        try (World next = World.create(configuration)) {
            assertThat(versions(next)).containsExactly("two", "two");
        }
    }

    private static Stream<Object> versions(World world) {
        return Stream.of("version", "routed")
                .map(task -> world.submit(TaskSpec.of(task), null).join().get());
    }

    /** Overwrites the files in place, as cp does. */
    private void deploy(String version) throws IOException {
        Path source = Files.writeString(folder.resolve("Version.java"), TASK.formatted(version));
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).isZero();
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("tasks.jar")))) {
            jar.putNextEntry(new ZipEntry("Version.class"));
            Files.copy(folder.resolve("Version.class"), jar);
        }
        Files.writeString(folder.resolve("routes.yaml"), ROUTE.formatted(version));
    }
}
