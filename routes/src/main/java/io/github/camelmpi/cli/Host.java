package io.github.camelmpi.cli;

import io.github.camelmpi.world.World;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PropertyBindingSupport;
import org.jspecify.annotations.Nullable;

/** A Camel context whose {@code mpi} component has the command's world, for as long as the command works. */
final class Host {

    /** What a command does once Camel runs. Ctrl-C and SIGTERM interrupt it. */
    @FunctionalInterface
    interface Work {
        /** Returns the exit status. */
        int run(Host host) throws Exception;
    }

    private final CamelContext context;
    private final World world;
    private int routes;

    private Host(CamelContext context, World world) {
        this.context = context;
        this.world = world;
    }

    /** Launches the ranks, starts Camel meanwhile, does the work, and stops both. Returns the exit status. */
    static int run(Settings settings, Work work) throws Exception {
        return Worlds.with(settings, world -> {
            CamelContext context = new DefaultCamelContext();
            context.disableJMX();
            context.getShutdownStrategy().setTimeout(1);
            context.getShutdownStrategy().setSuppressLoggingOnTimeout(true);
            try {
                Object component = addComponent(context, world);
                PropertyBindingSupport.build().bind(context, component, "lazyLaunch", true);
                settings.others().forEach((key, value) -> {
                    if (!PropertyBindingSupport.build().bind(context, component, Settings.withoutPrefix(key), value)) {
                        throw Settings.unknownOption(key);
                    }
                });
                context.start();
                return work.run(new Host(context, world));
            } finally {
                Thread.interrupted();
                context.stop();
            }
        });
    }

    private static Object addComponent(CamelContext context, World world) {
        Object component = Objects.requireNonNull(context.getComponent("mpi", true, false));
        PropertyBindingSupport.build().bind(context, component, "world", world);
        return component;
    }

    CamelContext context() {
        return context;
    }

    World world() {
        return world;
    }

    /** Runs one body through a route of the given steps, and returns the finished exchange or throws its failure. */
    Exchange request(@Nullable Object body, Consumer<RouteDefinition> steps) throws Exception {
        String start = "direct:command-" + ++routes;
        RouteBuilder.addRoutes(context, builder -> {
            builder.errorHandler(builder.noErrorHandler());
            steps.accept(builder.from(start).streamCache("false"));
        });
        try (ProducerTemplate template = context.createProducerTemplate()) {
            Exchange exchange =
                    template.request(start, request -> request.getMessage().setBody(body));
            if (exchange.getException() != null) {
                throw exchange.getException();
            }
            return exchange;
        }
    }
}
