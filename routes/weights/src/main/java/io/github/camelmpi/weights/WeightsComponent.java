package io.github.camelmpi.weights;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.support.StrictConfigurer;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** Makes {@code mpi-weights:} endpoints. Their ranks are those of an {@code mpi} component. */
@Component("mpi-weights")
public class WeightsComponent extends DefaultComponent {

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        WeightsEndpoint endpoint = new WeightsEndpoint(uri, this, remaining);
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    @Internal
    public @Nullable PropertyConfigurer getEndpointPropertyConfigurer() {
        return StrictConfigurer.around(super.getEndpointPropertyConfigurer());
    }
}
