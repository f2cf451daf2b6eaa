package io.github.camelmpi.it.component;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.it.component.Tasks.Point;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A value arrives as it was written, at a Java task, a task route and a program. */
class ValuesTest {

    private static final ZonedDateTime PARIS = ZonedDateTime.parse("2026-07-01T09:00+02:00[Europe/Paris]");
    private static final String GREETING = "grüße";
    private static final Map<String, Object> LATIN_1 = Map.of(Exchange.CHARSET_NAME, "ISO-8859-1");

    private static Routing camel;

    public record Booking(UUID id, ZonedDateTime at, Optional<String> note) {}

    public static final class Postpone implements Task<Booking, Booking> {
        @Override
        public Booking run(Booking booking, TaskContext context) {
            return new Booking(booking.id(), booking.at().plusMonths(6), booking.note());
        }
    }

    public static final class Text implements Task<String, String> {
        @Override
        public String run(String text, TaskContext context) {
            return text;
        }
    }

    static final class Routes extends RouteBuilder {
        @Override
        public void configure() {
            from("mpi:task:textByRoute").convertBodyTo(String.class);
        }
    }

    @BeforeAll
    static void start() throws Exception {
        WorldConfiguration configuration = Tasks.on(LauncherKind.MPIRUN);
        configuration.setRanks(1);
        configuration.getTasks().putAll(Map.of("postpone", Postpone.class.getName(), "text", Text.class.getName()));
        configuration.getPrograms().putAll(Map.of("cat", "cat", "quote", "printf '\"%s\"' {x}"));
        camel = new Routing(new MpiComponent(configuration));
        camel.context().addRoutes(new Routes());
        camel.start();
    }

    @AfterAll
    static void stop() {
        camel.close();
    }

    @Test
    void timesAndIdsTravelAsBodiesInMapsAndAsHeaders() throws Exception {
        for (Object value : List.of(Instant.EPOCH, LocalDate.EPOCH, new UUID(1, 2), PARIS, Duration.ofMillis(1500))) {
            assertThat(camel.request("mpi:submit:echo", value)).isEqualTo(value);
            assertThat(camel.request("mpi:scatter:echo", List.of(Map.of("v", value))))
                    .isEqualTo(List.of(Map.of("v", value)));

            Message reply = camel.exchange("mpi:submit:swapHeaders", Map.of("back", value), Map.of("there", value))
                    .getMessage();
            assertThat(reply.getBody()).isEqualTo(Map.of("there", value));
            assertThat(reply.getHeader("back")).isEqualTo(value);
        }
    }

    @Test
    void aRecordKeepsItsZoneAndItsOptional() throws Exception {
        Booking booking = new Booking(new UUID(1, 2), PARIS, Optional.of("window"));

        assertThat(camel.request("mpi:submit:postpone?resultType=" + Booking.class.getName(), booking))
                .isEqualTo(new Booking(
                        booking.id(), ZonedDateTime.parse("2027-01-01T09:00+01:00[Europe/Paris]"), booking.note()));
    }

    @Test
    void aResultIsBoundToAnArrayOfArraysOrOfRecords() throws Exception {
        assertThat(camel.request("mpi:submit:echo?resultType=double[][]", List.of(List.of(1, 2.5), new int[] {3})))
                .isEqualTo(new double[][] {{1, 2.5}, {3}});
        assertThat(camel.request("mpi:submit:echo?resultType=String[][]", "[[\"a\"]]"))
                .isEqualTo(new String[][] {{"a"}});
        assertThat(camel.request("mpi:submit:echo?resultType=" + Point.class.getName() + "[]", Set.of(new Point(1, 2))))
                .isEqualTo(new Point[] {new Point(1, 2)});
        assertThatThrownBy(() -> camel.request("mpi:submit:echo?resultType=dubble[][]", 1))
                .hasMessageContaining("resultType names dubble");
    }

    @Test
    void aHeaderThatCannotTravelIsWarnedOfOnce() throws Exception {
        Map<String, Object> headers = Map.of("corner", new Point(0, 0), "days", Set.of(DayOfWeek.MONDAY));
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream real = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            for (int i = 0; i < 2; i++) {
                assertThat(camel.exchange("mpi:submit:swapHeaders", Map.of(), headers)
                                .getMessage()
                                .getBody())
                        .isEqualTo(Map.of("days", List.of("MONDAY")));
            }
        } finally {
            System.setErr(real);
        }
        assertThat(log.toString(UTF_8)).containsOnlyOnce("the header corner does not travel");
    }

    @Test
    void bytesAreTextInTheExchangesCharset() throws Exception {
        byte[] bytes = GREETING.getBytes(ISO_8859_1);
        byte[] array = ("[\"" + GREETING + "\"]").getBytes(ISO_8859_1);

        assertThat(inLatin1("mpi:submit:text", bytes)).isEqualTo(GREETING);
        assertThat(inLatin1("mpi:submit:text", new ByteArrayInputStream(bytes))).isEqualTo(GREETING);
        assertThat(inLatin1("mpi:submit:textByRoute", bytes)).isEqualTo(GREETING);
        assertThat(inLatin1("mpi:submit:echo?resultType=String", bytes)).isEqualTo(GREETING);
        assertThat(inLatin1("mpi:submit:echo", bytes)).isEqualTo(bytes);
        assertThat(inLatin1("mpi:submit:cat", array)).isEqualTo(List.of(GREETING));
        assertThat(inLatin1("mpi:scatter:echo", array)).isEqualTo(List.of(GREETING));
        assertThat(inLatin1("mpi:scatter:text", List.of(bytes))).isEqualTo(List.of(GREETING));
        assertThat(inLatin1("mpi:all:echo?resultType=String", bytes)).isEqualTo(List.of(GREETING));
    }

    @Test
    void aFileIsTextInItsConsumersCharset(@TempDir Path inbox) throws Exception {
        Files.writeString(inbox.resolve("in.txt"), GREETING, ISO_8859_1);
        Exchange file = camel.context()
                .createConsumerTemplate()
                .receive("file:" + inbox + "?charset=iso-8859-1&noop=true&initialDelay=0", Routing.PATIENCE.toMillis());

        assertThat(camel.template().send("mpi:submit:text", file).getMessage().getBody())
                .isEqualTo(GREETING);
    }

    @Test
    void bytesThatAreNoTextInTheirCharsetAreRefused() {
        assertThatThrownBy(() -> camel.request("mpi:submit:text", GREETING.getBytes(ISO_8859_1)))
                .hasMessageContainingAll("not text in UTF-8", Exchange.CHARSET_NAME);
    }

    @Test
    void aProgramGetsTimesAsTextAndScatteredNumbersDigitForDigit() throws Exception {
        assertThat(camel.request("mpi:submit:quote", Map.of("x", PARIS)))
                .isEqualTo("2026-07-01T09:00:00+02:00[Europe/Paris]");
        assertThat(camel.request(
                        "mpi:scatter:quote", "[{\"x\": 0.1234567890123456789012}, {\"x\": 3.10}, {\"x\": -0.0}]"))
                .isEqualTo(List.of("0.1234567890123456789012", "3.10", "-0.0"));
        assertThat(camel.request("mpi:scatter:echo", "[3.10]")).isEqualTo(List.of(3.1));
    }

    private static Object inLatin1(String uri, Object body) throws Exception {
        Exchange reply = camel.exchange(uri, body, LATIN_1);
        assertThat(reply.getException()).isNull();
        return reply.getMessage().getBody();
    }
}
