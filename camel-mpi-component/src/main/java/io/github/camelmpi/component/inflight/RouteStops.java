package io.github.camelmpi.component.inflight;

import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.SimpleEventNotifierSupport;

/**
 * Cancels the exchanges that are still in a route when it has stopped, which is only after its shutdown timeout. A
 * producer's own stop cannot tell that, since it may come as the wait begins.
 */
final class RouteStops extends SimpleEventNotifierSupport {
    private final InFlightExchanges inFlight;

    RouteStops(InFlightExchanges inFlight) {
        this.inFlight = inFlight;
        setupIgnore(true);
        setIgnoreRouteEvents(false);
    }

    @Override
    public void notify(CamelEvent event) {
        // When Camel itself stops, the component ends the exchanges.
        if (event instanceof CamelEvent.RouteStoppedEvent stopped
                && !stopped.getRoute().getCamelContext().isStopping()) {
            inFlight.abortIn(stopped.getRoute().getId());
        }
    }
}
