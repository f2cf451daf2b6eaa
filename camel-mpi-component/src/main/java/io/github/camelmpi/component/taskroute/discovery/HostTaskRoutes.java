package io.github.camelmpi.component.taskroute.discovery;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.WorldConfiguration;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.ExtendedCamelContext;
import org.apache.camel.ServiceStatus;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.Model;
import org.apache.camel.model.ModelLifecycleStrategy;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.LifecycleStrategySupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a context's task routes from being built on the host, and remembers where the ranks can load them from. */
public final class HostTaskRoutes extends LifecycleStrategySupport implements ModelLifecycleStrategy {

    private static final Logger LOG = LoggerFactory.getLogger(HostTaskRoutes.class);

    private final CamelContext context;
    private final Class<? extends Component> componentType;
    private final Map<TaskUri, Optional<String>> sources = new LinkedHashMap<>();
    private final Set<String> schemesWithWorlds = new HashSet<>();

    private HostTaskRoutes(CamelContext context, Class<? extends Component> componentType) {
        this.context = context;
        this.componentType = componentType;
    }

    /**
     * Starts to watch a context, unless it is watched or has begun to build its routes. A route is a task only if its scheme
     * names a component of that type.
     */
    public static void watch(CamelContext context, Class<? extends Component> componentType) {
        ExtendedCamelContext plugins = context.getCamelContextExtension();
        if (plugins.getContextPlugin(HostTaskRoutes.class) == null && context.getStatus() == ServiceStatus.Stopped) {
            HostTaskRoutes routes = new HostTaskRoutes(context, componentType);
            plugins.addContextPlugin(HostTaskRoutes.class, routes);
            context.addLifecycleStrategy(routes);
            context.getRegistry().bind(RouteClassMarker.class.getName(), new RouteClassMarker());
        }
    }

    /**
     * Adds the sources of a component's task routes to the {@code taskRoutes} of its world.
     *
     * @throws InvalidInputException if a route has no source that a rank could load, and the option names none
     */
    public static void addTo(WorldConfiguration configuration, @Nullable CamelContext context, String scheme) {
        HostTaskRoutes routes =
                context == null ? null : context.getCamelContextExtension().getContextPlugin(HostTaskRoutes.class);
        if (routes != null) {
            routes.addTo(configuration, scheme);
        } else if (context != null) {
            foundLate(context, scheme).addTo(configuration, scheme);
        }
    }

    /**
     * For a Camel that loads no plugins into a new context. Its task routes have been built on the host by now, where nothing
     * reaches them. Such a route's class is known only if its builder is in the registry.
     */
    private static HostTaskRoutes foundLate(CamelContext context, String scheme) {
        HostTaskRoutes routes = new HostTaskRoutes(context, Component.class);
        markBuildersInRegistry(context);
        Model model = context.getCamelContextExtension().getContextPlugin(Model.class);
        for (RouteDefinition route :
                model == null ? List.<RouteDefinition>of() : List.copyOf(model.getRouteDefinitions())) {
            TaskUri.of(route)
                    .filter(uri -> uri.scheme().equals(scheme))
                    .ifPresent(uri -> routes.sources.put(uri, source(route.getResource())));
        }
        return routes;
    }

    private static void markBuildersInRegistry(CamelContext context) {
        context.getRegistry().findByType(RouteBuilder.class).forEach(new RouteClassMarker()::afterConfigure);
    }

    private synchronized void addTo(WorldConfiguration configuration, String scheme) {
        List<String> named = RouteSources.split(configuration.getTaskRoutes());
        Set<String> all = new LinkedHashSet<>(named);
        sources.forEach((uri, source) -> {
            if (uri.scheme().equals(scheme)) {
                if (source.isEmpty() && named.isEmpty()) {
                    throw new InvalidInputException("the ranks cannot load the route from " + uri
                            + ": put it in a YAML file, or in a named RouteBuilder class with a constructor that takes"
                            + " no arguments; if it is there already, name that in the option taskRoutes");
                }
                source.ifPresent(all::add);
            }
        });
        if (!all.isEmpty()) {
            configuration.setTaskRoutes(String.join(",", all));
        }
        schemesWithWorlds.add(scheme);
    }

    @Override
    public void onContextInitializing(CamelContext initializing) {
        markBuildersInRegistry(context);
        Model model = context.getCamelContextExtension().getContextPlugin(Model.class);
        if (model != null) {
            if (!model.getModelLifecycleStrategies().contains(this)) {
                model.addModelLifecycleStrategy(this);
            }
            List.copyOf(model.getRouteDefinitions()).forEach(this::onAddRouteDefinition);
        }
    }

    @Override
    public void onAddRouteDefinition(RouteDefinition route) {
        TaskUri.of(route).filter(uri -> isOurs(uri.scheme())).ifPresent(uri -> setAside(uri, route));
    }

    private synchronized void setAside(TaskUri uri, RouteDefinition route) {
        route.setPrecondition("false");
        boolean isNew = sources.put(uri, source(route.getResource())) == null;
        if (isNew && schemesWithWorlds.contains(uri.scheme())) {
            LOG.warn("{} was added after its world was made; the ranks have it only if taskRoutes names it", uri);
        }
    }

    /** It must not create the component, which Camel would then neither configure nor start. */
    private boolean isOurs(String scheme) {
        Component component = context.hasComponent(scheme);
        if (component == null) {
            component = context.getRegistry().lookupByNameAndType(scheme, Component.class);
        }
        return component == null ? scheme.equals("mpi") : componentType.isInstance(component);
    }

    private static Optional<String> source(@Nullable Resource resource) {
        if (resource instanceof RouteClassMarker.Origin origin) {
            return Optional.of(origin.type())
                    .filter(HostTaskRoutes::canBeCreated)
                    .map(Class::getName);
        }
        if (resource == null || "mem".equals(resource.getScheme())) {
            return Optional.empty();
        }
        String location = resource.getLocation();
        if (location.matches(".*\\.[jw]ar(!/|/!).*")) {
            return Optional.of("classpath:" + location.substring(location.lastIndexOf("!/") + 2));
        }
        if ("file".equals(resource.getScheme())) {
            return Optional.of(
                    "file:" + Path.of(location.replaceFirst("^file:", "")).toAbsolutePath());
        }
        return Optional.of(location);
    }

    private static boolean canBeCreated(Class<?> type) {
        return !type.isAnonymousClass()
                && !Modifier.isAbstract(type.getModifiers())
                && Arrays.stream(type.getDeclaredConstructors()).anyMatch(it -> it.getParameterCount() == 0);
    }

    @Override
    public void onRemoveRouteDefinition(RouteDefinition route) {}

    @Override
    public void onAddRouteTemplateDefinition(RouteTemplateDefinition template) {}

    @Override
    public void onRemoveRouteTemplateDefinition(RouteTemplateDefinition template) {}
}
