package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a JVM loads and holds, which only a JVM of its own can show. */
class FootprintTest {

    private static final int ELEMENTS = 10_000_000;

    @TempDir
    Path folder;

    @Test
    void aRankWithoutTaskRoutesLoadsNoneOfCamel() throws Exception {
        Path log = folder.resolve("classes.log");
        WorldConfiguration configuration = Tasks.on(LauncherKind.MPIRUN);
        configuration.setRanks(1);
        configuration.setJvmOptions("-Xlog:class+load:file=" + log);
        try (Routing camel = new Routing(new MpiComponent(configuration)).start()) {
            assertThat(camel.request("mpi:submit:square", 4L)).isEqualTo(16L);
        }

        assertThat(Files.readAllLines(log))
                .anyMatch(line -> line.contains("TaskRouteProvider"))
                .noneMatch(line -> line.contains(" org.apache.camel."));
    }

    @Tag("full")
    @ParameterizedTest
    @ValueSource(strings = {"input", "completion"})
    void tenMillionElementsStreamThroughASplitterInASmallHeap(String order) throws Exception {
        Path output = folder.resolve("output");
        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHost.class.getName(),
                        order)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(host.waitFor()).as(() -> contentOf(output.toFile())).isZero();
        } finally {
            host.destroyForcibly();
        }

        assertThat(output).content().contains("count=" + ELEMENTS + " sum=" + (long) ELEMENTS * (ELEMENTS - 1) / 2);
    }

    static final class SmallHost {
        public static void main(String[] arguments) throws Exception {
            LongSummaryStatistics seen = new LongSummaryStatistics();
            try (Routing camel = new Routing(new MpiComponent())) {
                camel.add(r -> r.from("direct:in")
                        .to("mpi:scatter:echo?stream=" + arguments[0])
                        .split(r.body())
                        .streaming()
                        .process(exchange -> seen.accept(exchange.getMessage().getBody(Long.class))));
                camel.start().template().sendBody("direct:in", LongStream.range(0, ELEMENTS));
            }
            System.out.println("count=" + seen.getCount() + " sum=" + seen.getSum());
        }
    }
}
