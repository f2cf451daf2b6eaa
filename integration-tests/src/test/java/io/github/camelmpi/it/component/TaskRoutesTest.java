package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(
        value = LauncherKind.class,
        names = {"EMBEDDED", "MPIRUN"})
class TaskRoutesTest {

    private static Routing camel;

    @Parameter
    LauncherKind launcher;

    /** Neither side could build the other's routes: each lacks a bean or a property that they need. */
    static final class BothSides extends RouteBuilder {
        @Override
        public void configure() {
            from("direct:shout").id("shout-on-host").bean("hostOnly", "strip").to("mpi:submit:shout");

            from("mpi:task:shout")
                    .to("direct:upper")
                    .setHeader("loudness", simple("${header.volume}{{unit}}"))
                    .setHeader("CamelFileName", constant("elsewhere"));
            from("direct:upper").id("upper").transform(simple("${body.toUpperCase()}"));
            from("mpi:task:place").setBody(simple("${header.CamelMpiRank} of ${header.CamelMpiSize}"));
            from("mpi:task:sulk").throwException(new IllegalStateException("not today"));
            from("mpi:task:read").process(exchange -> exchange.getMessage().setBody(new StringReader("text")));
            from("mpi:task:dawdle").delay(600_000).syncDelayed();

            from("mpi:task:tour")
                    .to("direct:{{firstStop}}")
                    .toD("direct:b")
                    .enrich("direct:c")
                    .recipientList(constant("direct:d, direct:e?timeout=1"));
            from("mpi:task:stumble")
                    .errorHandler(deadLetterChannel("direct:f"))
                    .throwException(new IllegalStateException("tripped"));
            for (String stop : List.of("a", "b", "c", "d", "e", "f")) {
                from("direct:" + stop).id(stop).transform(body().append(stop));
            }
            from("mpi:task:stray").toD("direct:${body}");
        }
    }

    public static final class HostOnly {
        public String strip(String text) {
            return text.strip();
        }
    }

    @BeforeParameterizedClassInvocation
    static void start(LauncherKind launcher) throws Exception {
        WorldConfiguration configuration = Tasks.on(launcher);
        configuration.setRanks(2);
        configuration.getTaskProperties().putAll(Map.of("greeting", "Good day", "unit", " dB", "firstStop", "a"));
        camel = new Routing(new MpiComponent(configuration));
        CamelContext context = camel.context();
        context.getRegistry().bind("hostOnly", new HostOnly());
        context.addRoutes(new BothSides());
        PluginHelper.getRoutesLoader(context)
                .loadRoutes(ResourceHelper.resolveResource(context, "classpath:component/both-sides.yaml"));
        camel.start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        camel.close();
    }

    @Test
    void theHostBuildsOnlyItsOwnRoutes() {
        assertThat(camel.context().getRoutes())
                .extracting("id")
                .containsExactlyInAnyOrder("shout-on-host", "upper", "greet-on-host", "a", "b", "c", "d", "e", "f");
    }

    @Test
    void aRankHasTheRoutesThatAnyStepOfATaskRouteNames() throws Exception {
        assertThat(camel.request("mpi:submit:tour", ">")).isEqualTo(">abce");
        assertThat(camel.request("mpi:submit:stumble", ">")).isEqualTo(">f");
    }

    @Test
    void aCallToARouteThatTheRankLacksFailsWithoutWaitingForIt() {
        assertThatThrownBy(() -> camel.request("mpi:submit:stray?timeout=20s", "shout"))
                .isInstanceOf(TaskFailedException.class)
                .hasMessageContaining("No consumers available on endpoint: direct://shout");
    }

    @Test
    void aJavaRouteRunsOnARankWithTheRoutesItCallsAndItsHeaders() throws Exception {
        Message reply =
                camel.exchange("direct:shout", " hello ", Map.of("volume", 11)).getMessage();

        assertThat(reply.getBody()).isEqualTo("HELLO");
        assertThat(reply.getHeaders()).containsEntry("loudness", "11 dB").doesNotContainKey("CamelFileName");
    }

    @Test
    void aYamlRouteRunsOnARankWithTheTaskProperties() throws Exception {
        assertThat(camel.request("direct:greet", "Ada")).asString().matches("Good day, Ada, from rank-[01]");
    }

    @Test
    void aRouteKnowsItsPlaceAmongAllRanks() throws Exception {
        assertThat(camel.request("mpi:all:place", null)).isEqualTo(List.of("0 of 2", "1 of 2"));
    }

    @Test
    void aRoutesLastBodyGoesThroughTheConverters() throws Exception {
        assertThat(camel.request("mpi:submit:read", null)).isEqualTo("text");
    }

    @Test
    void aRoutesExceptionIsTheTasksFailure() {
        assertThatThrownBy(() -> camel.request("mpi:submit:sulk", null))
                .isInstanceOf(TaskFailedException.class)
                .hasMessageContaining("IllegalStateException: not today");
    }

    @Test
    void aTimeoutInterruptsARouteWithoutRecyclingTheWorld() throws Exception {
        assertThatThrownBy(() -> camel.request("mpi:submit:dawdle?timeout=200ms", null))
                .isInstanceOf(TaskTimeoutException.class);

        assertThat(camel.request("mpi:all:read", null)).isEqualTo(List.of("text", "text"));
        assertThat(camel.context().getComponent("mpi", MpiComponent.class).getRestarts())
                .isZero();
    }
}
