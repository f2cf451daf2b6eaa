package io.github.camelmpi.component.taskroute.discovery;

import java.io.InputStream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.RouteBuilderLifecycleStrategy;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.ResourceSupport;

/** Marks each task route that is written in Java with its class, which Camel does not remember. */
public final class RouteClassMarker implements RouteBuilderLifecycleStrategy {

    @Override
    public void afterConfigure(RouteBuilder builder) {
        // Camel's own builders stand for a file or a lambda.
        if (builder.getClass().getName().startsWith("org.apache.camel.")) {
            return;
        }
        for (RouteDefinition route : builder.getRouteCollection().getRoutes()) {
            if (TaskUri.of(route).isPresent()) {
                route.setResource(new Origin(withoutProxy(builder.getClass())));
            }
        }
    }

    /** Quarkus and Spring make subclasses of beans. */
    private static Class<?> withoutProxy(Class<?> type) {
        return type.getName().matches(".*(_ClientProxy|_Subclass|\\$\\$SpringCGLIB\\$\\$\\d+)")
                ? withoutProxy(type.getSuperclass())
                : type;
    }

    /** A route's class, in the place where other routes have their file. */
    static final class Origin extends ResourceSupport {

        private final Class<?> type;

        Origin(Class<?> type) {
            super("class", "class:" + type.getName());
            this.type = type;
        }

        Class<?> type() {
            return type;
        }

        @Override
        public boolean exists() {
            return false;
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }
    }
}
