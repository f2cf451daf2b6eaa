package io.github.camelmpi.component.taskroute.discovery;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.model.RouteDefinition;

/** The start of a route that looks like a task's. Its scheme is {@code mpi}, or the name of a second component. */
public record TaskUri(String scheme, String task) {

    private static final Pattern SHAPE = Pattern.compile("([^:]+):(?://)?task:([^?]+)(?:\\?.*)?");

    public static Optional<TaskUri> of(RouteDefinition route) {
        String uri = route.getInput() == null ? null : route.getInput().getEndpointUri();
        Matcher matcher = SHAPE.matcher(uri == null ? "" : uri);
        return matcher.matches() ? Optional.of(new TaskUri(matcher.group(1), matcher.group(2))) : Optional.empty();
    }

    @Override
    public String toString() {
        return scheme + ":task:" + task;
    }
}
