package io.github.camelmpi.component.taskroute;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.EndpointRequiredDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutingSlipDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.errorhandler.DeadLetterChannelDefinition;

/** Finds the {@code direct:} and {@code seda:} routes whose addresses a route spells out. */
final class CalledRoutes {

    private static final Pattern ADDRESS = Pattern.compile("(?:^|,)\\s*(direct|seda):(?://)?([^?,]+)");

    private CalledRoutes() {}

    static List<RouteDefinition> calledBy(
            RouteDefinition caller, List<RouteDefinition> candidates, CamelContext context) {
        List<String> targets = destinations(caller).stream()
                .filter(Objects::nonNull)
                .flatMap(uris -> addresses(uris, context))
                .toList();
        return candidates.stream()
                .filter(route -> addresses(route.getEndpointUrl(), context).anyMatch(targets::contains))
                .toList();
    }

    private static List<String> destinations(RouteDefinition route) {
        List<String> uris = new ArrayList<>();
        steps(route, EndpointRequiredDefinition.class).forEach(step -> uris.add(step.getEndpointUri()));
        steps(route, ToDynamicDefinition.class).forEach(step -> uris.add(step.getUri()));
        for (ExpressionNode step : steps(route, ExpressionNode.class)) {
            if (step instanceof EnrichDefinition
                    || step instanceof RecipientListDefinition
                    || step instanceof RoutingSlipDefinition) {
                uris.add(step.getExpression().getExpression());
            }
        }
        if (route.getErrorHandlerFactory() instanceof DeadLetterChannelDefinition channel) {
            uris.add(channel.getDeadLetterUri());
        }
        return uris;
    }

    private static <T> Collection<T> steps(RouteDefinition route, Class<T> type) {
        return ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), type);
    }

    private static Stream<String> addresses(String uris, CamelContext context) {
        return ADDRESS.matcher(resolved(uris, context))
                .results()
                .map(address -> address.group(1) + ":" + address.group(2).strip());
    }

    /** A host route may have placeholders that only the host can fill. */
    private static String resolved(String text, CamelContext context) {
        try {
            return Objects.requireNonNullElse(context.resolvePropertyPlaceholders(text), text);
        } catch (IllegalArgumentException unknown) {
            return text;
        }
    }
}
