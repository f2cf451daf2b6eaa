package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts examples/spring-boot from its fat jar. */
@Tag("full")
class SpringBootExampleTest {

    private static final String NO_SUCH_TASK = "--camel.component.mpi.tasks.factorise=example.Missing";

    private static OutsideProject example;

    @TempDir
    Path folder;

    private Process service;

    @BeforeAll
    static void build(@TempDir Path project) throws Exception {
        example = OutsideProject.build("spring-boot", project);
    }

    @AfterEach
    void endService() throws InterruptedException {
        service.destroyForcibly().waitFor();
    }

    @Test
    void requestsAreScatteredOverTwoWorldsThatLoadTheFatJarAndStopWithIt() throws Exception {
        // A spelling that is not understood stops the application.
        example.environment().put("CAMEL_COMPONENT_BATCH_IDLE_TIMEOUT", "1h");
        start("--camel.component.batch.max_in_flight=8");

        assertThat(post("/factors", "[12, 97, 600851475143]")).isEqualTo("[[2,2,3],[97],[71,839,1471,6857]]");
        assertThat(send(request("/ranks")).body()).isEqualTo("[\"rank 0 of 2\",\"rank 1 of 2\"]");
        assertThat(send(request("/actuator/health")).statusCode()).isEqualTo(200);
        assertThat(ranksOf("mpi")).contains("\"value\":2.0");

        assertThat(ranksOf("batch")).contains("\"value\":0.0");
        assertThat(post("/batch", "[15]")).isEqualTo("[[3,5]]");
        assertThat(ranksOf("batch")).contains("\"value\":1.0");

        List<ProcessHandle> ranks = service.descendants().toList();
        service.destroy();
        service.waitFor();
        assertThat(ranks).hasSizeGreaterThanOrEqualTo(3).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void aFailedLaunchStopsTheApplication() throws Exception {
        start(NO_SUCH_TASK);

        assertThat(service.waitFor()).isNotZero();
        assertThat(log()).contains("example.Missing");
    }

    @Test
    void byOptionAFailedLaunchOnlyTurnsItsHealthDown() throws Exception {
        start(
                NO_SUCH_TASK,
                "--camel.component.mpi.fail-on-launch-error=false",
                "--management.endpoint.health.show-details=always");

        HttpResponse<String> health = send(request("/actuator/health"));

        assertThat(health.statusCode()).isEqualTo(503);
        assertThat(health.body()).contains("example.Missing");
    }

    @Test
    void aMisspeltOptionStopsTheApplication() throws Exception {
        start("--camel.component.mpi.rnaks=2");

        assertThat(service.waitFor()).isNotZero();
        assertThat(log()).contains("rnaks");
    }

    private void start(String... options) throws IOException {
        Stream<String> always =
                Stream.of("-jar", "target/factors.jar", "--server.address=127.0.0.1", "--server.port=0");
        service = example.java(
                folder.resolve("log"), Stream.concat(always, Stream.of(options)).toArray(String[]::new));
    }

    private String post(String path, String json) throws Exception {
        return send(request(path)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)))
                .body();
    }

    private String ranksOf(String component) throws Exception {
        return send(request("/actuator/metrics/camel.mpi.ranks?tag=component:" + component))
                .body();
    }

    private HttpRequest.Builder request(String path) {
        await().atMost(Duration.ofMinutes(3))
                .until(() -> log().contains("Started FactorService") || !service.isAlive());
        assertThat(service.isAlive()).as(this::log).isTrue();
        String port = Pattern.compile("started on port (\\d+)")
                .matcher(log())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Routing.PATIENCE);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private String log() {
        return contentOf(folder.resolve("log").toFile());
    }
}
