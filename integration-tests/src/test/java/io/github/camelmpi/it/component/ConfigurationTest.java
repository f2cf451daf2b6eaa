package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {

    static final class Named extends RouteBuilder {
        @Override
        public void configure() {
            from("gpu:task:twice").transform(simple("${body}${body}"));
        }
    }

    @Test
    void camelMainSetsTheWorldsOptionsOnTheComponent() throws Exception {
        Main main = new Main();
        main.addProperty("camel.component.mpi.launcher", "embedded");
        main.addProperty("camel.component.mpi.ranks", "2");
        main.addProperty("camel.component.mpi.heartbeat-timeout", "45s");
        main.addProperty("camel.component.mpi.tasks[mySquare]", Tasks.Square.class.getName());
        main.addProperty("camel.component.mpi.programs[same]", "cat");
        main.addProperty("camel.component.mpi.taskProperties[a.greeting]", "Hi");
        main.configure().withRoutesIncludePattern("classpath:component/both-*.yaml");
        main.start();
        try (ProducerTemplate template = main.getCamelContext().createProducerTemplate()) {
            WorldConfiguration configuration = main.getCamelContext()
                    .getComponent("mpi", MpiComponent.class)
                    .getConfiguration();

            assertThat(configuration.getHeartbeatTimeout()).hasSeconds(45);
            assertThat(configuration.getTaskProperties()).containsEntry("a.greeting", "Hi");
            assertThat(template.requestBody("mpi:all:mySquare", 3)).isEqualTo(List.of(9L, 9L));
            assertThat(template.requestBody("mpi:submit:same", List.of("a"))).isEqualTo(List.of("a"));
            assertThat(template.requestBody("direct:greet", "Ada")).asString().startsWith("Hello, Ada");
        } finally {
            main.stop();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpi:sumbit:echo                               | the operation is "sumbit", expected one of submit, scatter
            mpi:submit                                    | mpi:submit needs a task
            mpi:task:echo                                 | send to mpi:submit:echo
            mpi:submit:echo?reduce=sum                    | reduce does not apply to mpi:submit
            mpi:all:echo?ranksPerTask=2                   | ranksPerTask does not apply to mpi:all
            mpi:submit:echo?replay=true                   | replay does not apply to mpi:submit
            mpi:all:echo?stream=input                     | stream does not apply to mpi:all
            mpi:scatter:echo?reduce=sum&stream=input      | reduce contradicts stream
            mpi:scatter:echo?reduce=sum&failFast=false    | reduce contradicts failFast=false
            mpi:scatter:echo?reduce=total                 | reduce is "total", expected one of sum
            mpi:submit:echo?atMostOnce=true&failureRetries=1 | atMostOnce contradicts failureRetries
            mpi:submit:echo?atMostOnce=true&retries=1     | atMostOnce contradicts retries
            mpi:submit:echo?timeout=0                     | expected a positive time
            mpi:submit:echo?retries=-1                    | retries is -1
            mpi:submit:echo?timout=1s                     | timout
            """)
    void aWrongEndpointStopsItsRouteFromStarting(String uri, String complaint) throws Exception {
        try (Routing camel = lazy().add(r -> r.from("direct:in").to(uri))) {
            assertThatThrownBy(camel::start).hasStackTraceContaining(complaint);
        }
    }

    @Test
    void aTaskRouteThatNoRankCouldLoadIsRefusedAtTheStart() throws Exception {
        try (Routing camel = lazy().add(r -> r.from("mpi:task:inLambda").log("never"))) {
            assertThatThrownBy(camel::start)
                    .hasStackTraceContaining("the ranks cannot load the route from mpi:task:inLambda");
        }
    }

    @Test
    void aSecondComponentGetsTheTaskRoutesOfItsScheme() throws Exception {
        try (Routing camel = lazy()) {
            camel.context().addComponent("gpu", new MpiComponent(Tasks.on(LauncherKind.EMBEDDED)));
            camel.context().addRoutes(new Named());

            assertThat(camel.start().request("gpu:submit:twice", "ab")).isEqualTo("abab");
            assertThatThrownBy(() -> camel.request("mpi:submit:twice", "ab")).hasMessageContainingAll("twice", "echo");
        }
    }

    @Test
    void routesThatTheHostNeverLoadsAreNamedInTaskRoutes() throws Exception {
        WorldConfiguration configuration = Tasks.on(LauncherKind.EMBEDDED);
        configuration.setTaskRoutes(Named.class.getName() + ", component/both-sides.yaml");
        try (Routing camel = new Routing(new MpiComponent(configuration)).start()) {
            assertThat(camel.request("mpi:submit:twice", "ab")).isEqualTo("abab");
            assertThat(camel.request("mpi:submit:greet", "Ada")).asString().startsWith("Hello, Ada");
        }
    }

    @ParameterizedTest
    @CsvSource({"no.Such, neither a class", "java.lang.String, no RouteBuilder", "missing.yaml, cannot find"})
    void aWrongSourceOfTaskRoutesFailsTheLaunch(String source, String complaint) {
        WorldConfiguration configuration = Tasks.on(LauncherKind.EMBEDDED);
        configuration.setTaskRoutes(source);
        try (World world = World.create(configuration)) {
            assertThatThrownBy(world::start).hasMessageContainingAll(source, complaint);
        }
    }

    private static Routing lazy() {
        MpiComponent component = new MpiComponent(Tasks.on(LauncherKind.EMBEDDED));
        component.setLazyLaunch(true);
        return new Routing(component);
    }
}
