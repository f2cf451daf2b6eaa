package io.github.camelmpi.component.taskroute;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.exchange.HeaderPropagation;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/** What {@code mpi:} means on a rank: the start of a task route, and no world. */
final class RankComponent extends DefaultComponent {

    private static final String TASK = "task:";

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        if (!remaining.startsWith(TASK)) {
            throw cannotSendTo(uri);
        }
        HeaderFilterStrategy filter = resolveAndRemoveReferenceParameter(
                parameters, "headerFilterStrategy", HeaderFilterStrategy.class, HeaderPropagation.DEFAULT_FILTER);
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                throw cannotSendTo(uri);
            }

            @Override
            public Consumer createConsumer(Processor route) {
                return new RouteTask(this, route, remaining.substring(TASK.length()), filter);
            }
        };
    }

    private static InvalidInputException cannotSendTo(String uri) {
        return new InvalidInputException("a task route runs on a rank, and cannot send to " + uri);
    }
}
