package io.github.camelmpi.sweep;

import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;

/** Makes the {@code mpi-sweep:} endpoints. Their ranks belong to an {@code mpi:} component. */
@Component("mpi-sweep")
public class MpiSweepComponent extends DefaultComponent {

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        MpiSweepEndpoint endpoint = new MpiSweepEndpoint(uri, this, remaining);
        setProperties(endpoint, parameters);
        return endpoint;
    }
}
