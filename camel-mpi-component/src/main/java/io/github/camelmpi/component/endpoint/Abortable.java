package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.component.MpiHeaders;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** An exchange's unfinished work, as {@code mpi:cancel} and a stopping component see it. Any thread may call it. */
interface Abortable {

    static @Nullable String keyOf(Exchange exchange) {
        Message message = exchange.getMessage();
        return message.hasHeaders() ? message.getHeader(MpiHeaders.KEY, String.class) : null;
    }

    /** The exchange's {@link MpiHeaders#KEY}. */
    @Nullable
    String key();

    OperationEndpoint endpoint();

    /** Cancels the work and fails the exchange. Returns false if it was too late. */
    boolean abort(MpiException reason);
}
