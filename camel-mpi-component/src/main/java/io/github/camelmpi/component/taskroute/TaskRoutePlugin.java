package io.github.camelmpi.component.taskroute;

import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.taskroute.discovery.HostTaskRoutes;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ContextServicePlugin;

/** Watches a context for task routes from its creation, since routes are added before any component exists. */
public final class TaskRoutePlugin implements ContextServicePlugin {

    @Override
    public void load(CamelContext context) {
        HostTaskRoutes.watch(context, MpiComponent.class);
    }
}
