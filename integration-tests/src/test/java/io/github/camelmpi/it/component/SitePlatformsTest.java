package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.it.hdf5.H5py;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds small applications on the platforms that docs/embedding.md lists, and runs them on real ranks. */
@Tag("full")
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class SitePlatformsTest {

    @TempDir
    Path folder;

    private OutsideProject onCamel(String version) throws Exception {
        return OutsideProject.build("integration-tests/platforms/camel", folder, Map.of("4.22.3", version));
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.10.9", "4.14.0", "4.18.0", "4.22.3"})
    void everyPartWorksOnTheApplicationsOwnCamel(String version) throws Exception {
        OutsideProject site = onCamel(version);

        assertThat(site.runJava("-jar", "target/site.jar"))
                .contains("Camel " + version, "[java 1, java 2]", "[yaml 0, yaml 1]", "rows [[a, b], [c]]", "best 2.0");
        assertThat(site.resolve("target/lib").toFile().list())
                .filteredOn(jar -> jar.matches("camel-(?!mpi).*"))
                .isNotEmpty()
                .allMatch(jar -> jar.endsWith(version + ".jar"));
    }

    @Test
    void aCamelThatIsTooOldIsNamed() throws Exception {
        Path log = folder.resolve("log");

        assertThat(onCamel("4.8.0").java(log, "-jar", "target/site.jar").waitFor())
                .isNotZero();
        assertThat(log).content().contains("camel-mpi needs Camel 4.10 or newer, but this application has 4.8.0");
    }

    @Test
    void springBoot3RunsTheExample() throws Exception {
        OutsideProject site = OutsideProject.build(
                "examples/spring-boot",
                folder,
                Map.of("4.1.3", "3.5.16", "4.22.3", "4.18.0", "starter-webmvc", "starter-web"));

        whileRunning(
                site,
                "Started FactorService",
                log -> {
                    String address = "http://127.0.0.1:" + log.replaceFirst("(?s).*started on port (\\d+).*", "$1");
                    assertThat(URI.create(address + "/ranks").toURL().openStream())
                            .hasContent("[\"rank 0 of 2\",\"rank 1 of 2\"]");
                },
                "target/factors.jar",
                "--server.address=127.0.0.1",
                "--server.port=0");
    }

    @Test
    void quarkusRunsTheExample() throws Exception {
        OutsideProject site = OutsideProject.build("quarkus", folder);

        whileRunning(
                site,
                "ranks: ",
                log -> assertThat(log).contains("squares: [1, 4, 9]", "[rank 0 of 2, rank 1 of 2]"),
                "target/quarkus-app/quarkus-run.jar");
        H5py.check(site.resolve("squares.h5"), "same(f['data'], [1, 4, 9], 'i8')");
    }

    private void whileRunning(
            OutsideProject site, String ready, ThrowingConsumer<String> check, String... jarAndArguments)
            throws Exception {
        Path log = folder.resolve("log");
        Process service = site.java(
                log,
                Stream.concat(Stream.of("-jar"), Stream.of(jarAndArguments)).toArray(String[]::new));
        try {
            await().atMost(Duration.ofMinutes(3))
                    .until(() ->
                            Files.readString(log).matches("(?s).*(" + ready + "|Exception).*") || !service.isAlive());
            assertThat(log).content().contains(ready);
            check.accept(Files.readString(log));
        } finally {
            service.destroy();
            service.waitFor();
        }
    }
}
