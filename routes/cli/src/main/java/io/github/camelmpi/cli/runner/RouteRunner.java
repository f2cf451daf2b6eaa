package io.github.camelmpi.cli.runner;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.WorldRunner.Work;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.WhenUnavailable;
import io.github.camelmpi.world.World;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.PropertyBindingException;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PropertyBindingSupport;
import org.jspecify.annotations.Nullable;

/** A Camel context whose {@code mpi} component has the command's world, for as long as the command works. */
public record RouteRunner(CamelContext context, World world) {

    /** Launches the ranks, starts Camel meanwhile, does the work, and stops both. Returns the exit status. */
    public static int run(Settings settings, Work<RouteRunner> work) throws Exception {
        prepare(settings);
        return WorldRunner.with(settings, world -> inCamel(world, settings, work));
    }

    /** The same, for work that needs only the world. Camel starts only to check options of its component, if any are given. */
    public static int runWithoutRoutes(Settings settings, Work<World> work) throws Exception {
        if (!settings.others().isEmpty()) {
            return run(settings, runner -> work.run(runner.world()));
        }
        prepare(settings);
        return WorldRunner.with(settings, work);
    }

    private static void prepare(Settings settings) {
        for (String key : settings.others().keySet()) {
            if (!Settings.isComponentOption(key)) {
                throw Settings.unknownOption(key);
            }
        }
        if (settings.world().getWhenUnavailable() == null) {
            // Someone waits for this command, and no broker holds its work.
            settings.world().setWhenUnavailable(WhenUnavailable.FAIL);
        }
    }

    private static int inCamel(World world, Settings settings, Work<RouteRunner> work) throws Exception {
        CamelContext context = new DefaultCamelContext();
        context.disableJMX();
        context.getShutdownStrategy().setTimeout(1);
        context.getShutdownStrategy().setSuppressLoggingOnTimeout(true);
        try {
            addComponent(context, world, settings);
            context.start();
            return work.run(new RouteRunner(context, world));
        } finally {
            Thread.interrupted();
            SignalHandler.shortenShutdownUnderMpirun(context);
            context.stop();
        }
    }

    private static void addComponent(CamelContext context, World world, Settings settings) {
        MpiComponent component = settings.component(world);
        // The launch is under way, and Camel need not wait for it.
        component.setLazyLaunch(true);
        settings.others().forEach((key, value) -> {
            try {
                PropertyBindingSupport.build()
                        .withMandatory(true)
                        .withIgnoreCase(true)
                        .bind(context, component, Settings.withoutPrefix(key), value);
            } catch (PropertyBindingException e) {
                throw new InvalidInputException(key + ": \"" + value + "\" is not a value of this option", e);
            }
        });
        context.addComponent("mpi", component);
    }

    /** Sends one body to an endpoint, and returns the answer or throws its failure. */
    public <T> T request(@Nullable Object body, String uri, Class<T> answer) throws Exception {
        return request(body, route -> route.to(uri)).getMessage().getMandatoryBody(answer);
    }

    /** Runs one body through a route of the given steps, and returns the finished exchange or throws its failure. */
    public Exchange request(@Nullable Object body, Consumer<RouteDefinition> steps) throws Exception {
        String start = "direct:command-" + (context.getRoutesSize() + 1);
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
