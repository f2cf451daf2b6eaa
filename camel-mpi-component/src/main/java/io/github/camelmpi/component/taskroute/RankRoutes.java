package io.github.camelmpi.component.taskroute;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.component.taskroute.discovery.RouteSources;
import io.github.camelmpi.component.taskroute.discovery.TaskUri;
import io.github.camelmpi.wire.frame.RankSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.camel.Component;
import org.apache.camel.Route;
import org.apache.camel.RouteConfigurationsBuilder;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.StartupSummaryLevel;
import org.apache.camel.builder.DefaultErrorHandlerBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.PropertyBindingSupport;

/** A rank's own small Camel context: the task routes, and the {@code direct:} and {@code seda:} routes they call. */
final class RankRoutes {

    private final DefaultCamelContext context = new DefaultCamelContext(false);

    /** Starts the routes, and returns those that are tasks. Call {@link #stop} even if this fails. */
    Map<String, Task<?, ?>> start(String sources, List<RankSettings.RouteFile> files, RankContext rank)
            throws Exception {
        configure(rank);
        add(RouteSources.load(sources, files, context));
        keepTasks(sources);
        context.start();
        Map<String, Task<?, ?>> tasks = new LinkedHashMap<>();
        for (Route route : context.getRoutes()) {
            if (route.getConsumer() instanceof RouteTask task && tasks.put(task.name(), task) != null) {
                throw new InvalidInputException("two routes are the task " + task.name());
            }
        }
        return tasks;
    }

    void stop() {
        context.stop();
    }

    private void configure(RankContext rank) {
        context.disableJMX();
        context.build();
        context.getCamelContextExtension().setName("rank-" + rank.rank());
        context.setStartupSummaryLevel(StartupSummaryLevel.Off);
        context.setApplicationContextClassLoader(Thread.currentThread().getContextClassLoader());
        Properties properties = new Properties();
        properties.putAll(rank.properties());
        context.getPropertiesComponent().setInitialProperties(properties);
        // A failure goes to the host, whose error handler decides what to say about it.
        DefaultErrorHandlerBuilder quiet = new DefaultErrorHandlerBuilder();
        quiet.logExhausted(false);
        context.getCamelContextExtension().setErrorHandlerFactory(quiet);
        context.addComponent("mpi", new RankComponent());
        // Every route starts before the first task, so a missing one will not come by waiting.
        Component direct = context.getComponent("direct", true, false);
        if (direct != null) {
            PropertyBindingSupport.build().bind(context, direct, "block", false);
        }
    }

    /** In three rounds, as on the host, since one source may use the configurations and templates of another. */
    private void add(List<RoutesBuilder> builders) throws Exception {
        for (RoutesBuilder builder : builders) {
            if (builder instanceof RouteConfigurationsBuilder configurations) {
                context.addRoutesConfigurations(configurations);
            }
        }
        for (RoutesBuilder builder : builders) {
            context.addRoutes(builder);
        }
        for (RoutesBuilder builder : builders) {
            if (builder instanceof RouteBuilder routes) {
                // A template that only the host has makes a host route.
                routes.getTemplatedRouteCollection()
                        .getTemplatedRoutes()
                        .removeIf(route -> context.getRouteTemplateDefinition(route.getRouteTemplateRef()) == null);
            }
            context.addTemplatedRoutes(builder);
        }
    }

    /** Removes the routes that are neither tasks nor called by one. */
    private void keepTasks(String sources) throws Exception {
        List<RouteDefinition> others = new ArrayList<>(context.getRouteDefinitions());
        Deque<RouteDefinition> kept =
                new ArrayDeque<>(others.stream().filter(this::registerIfTask).toList());
        if (kept.isEmpty()) {
            throw new InvalidInputException("taskRoutes names " + sources + ", where no route starts from mpi:task:");
        }
        others.removeAll(kept);
        while (!kept.isEmpty()) {
            List<RouteDefinition> called = CalledRoutes.calledBy(kept.remove(), others, context);
            others.removeAll(called);
            kept.addAll(called);
        }
        context.removeRouteDefinitions(others);
        context.getRestDefinitions().clear();
    }

    /** Whether the route is a task. A scheme that Camel does not know is the host's name for a second component. */
    private boolean registerIfTask(RouteDefinition route) {
        String scheme = TaskUri.of(route).map(TaskUri::scheme).orElse(null);
        if (scheme == null) {
            return false;
        }
        if (context.getComponent(scheme, true, false) == null) {
            context.addComponent(scheme, new RankComponent());
        }
        return context.hasComponent(scheme) instanceof RankComponent;
    }
}
