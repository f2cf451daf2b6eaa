package io.github.camelmpi.sweep;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.support.StrictConfigurer;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** Makes the {@code mpi-sweep:} endpoints. Their ranks belong to an {@code mpi:} component. */
@Component("mpi-sweep")
public class MpiSweepComponent extends DefaultComponent {

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        MpiSweepEndpoint endpoint = new MpiSweepEndpoint(uri, this, remaining);
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    @Internal
    public @Nullable PropertyConfigurer getEndpointPropertyConfigurer() {
        return StrictConfigurer.around(super.getEndpointPropertyConfigurer());
    }
}
