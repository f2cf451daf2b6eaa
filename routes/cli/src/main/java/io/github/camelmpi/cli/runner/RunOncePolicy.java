package io.github.camelmpi.cli.runner;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.Terminal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.quartz.QuartzEndpoint;
import org.apache.camel.component.seda.SedaEndpoint;
import org.apache.camel.support.RoutePolicySupport;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.camel.util.URISupport;

/**
 * {@code run --once}: suspends each route that starts by itself as its first exchange begins, and waits until all the
 * work that followed has ended. A suspended consumer finishes its poll, so a first run takes every file in a folder.
 */
public final class RunOncePolicy extends RoutePolicySupport {

    /** These routes run only when another calls them. */
    private static final List<String> CALLED = List.of("direct:", "seda:", "stub:", "mpi:");

    private static final long POLL_MILLIS = 20;

    /** Longer than a file endpoint takes over its first poll. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Set<Route> announced = new HashSet<>();

    private final Set<Route> begun = ConcurrentHashMap.newKeySet();
    private final AtomicInteger events = new AtomicInteger();
    private final AtomicInteger exitStatus = new AtomicInteger(ExitStatus.DONE);

    @Override
    public void onExchangeBegin(Route route, Exchange exchange) {
        events.incrementAndGet();
        if (startsItself(route) && begun.add(route)) {
            try {
                suspendOrStopConsumer(route.getConsumer());
            } catch (Exception e) {
                handleException(e);
            }
        }
    }

    @Override
    public void onExchangeDone(Route route, Exchange exchange) {
        events.incrementAndGet();
        // The caller of a direct: route gets its failure, and may handle it.
        if (exchange.getException() != null && !uri(route).startsWith("direct:")) {
            exitStatus.accumulateAndGet(ExitStatus.of(exchange.getException()), Math::max);
        }
    }

    /** Returns the exit status. */
    public int await(CamelContext context) throws InterruptedException {
        List<Route> awaited = context.getRoutes().stream()
                .filter(route -> startsItself(route) && !Boolean.FALSE.equals(route.isAutoStartup()))
                .toList();
        if (awaited.isEmpty()) {
            throw new InvalidInputException(
                    "--once has nothing to wait for: no route starts by itself, as one from timer: or file: does");
        }
        // An exchange between a queue and its route is in neither, so the quiet has to last.
        long noticeAt = System.nanoTime() + PATIENCE.toNanos();
        for (int quiet = 0; quiet < 3; ) {
            if (System.nanoTime() - noticeAt > 0) {
                awaited.stream()
                        .filter(route -> !begun.contains(route) && announced.add(route))
                        .forEach(route -> Terminal.notice("--once is waiting for " + trigger(route) + " (route "
                                + route.getId() + "); stop with Ctrl-C"));
            }
            int before = events.get();
            Thread.sleep(POLL_MILLIS);
            quiet = begun.containsAll(awaited) && isIdle(context) && events.get() == before ? quiet + 1 : 0;
        }
        return exitStatus.get();
    }

    private static String trigger(Route route) {
        if (route.getEndpoint() instanceof FileEndpoint files) {
            String name = Stream.of(files.getFileName(), files.getInclude(), files.getAntInclude())
                    .filter(Objects::nonNull)
                    .map(String::valueOf)
                    .findFirst()
                    .orElse(".*");
            return "a file in " + files.getFile().getAbsolutePath()
                    + (name.equals(".*") ? "" : " whose name matches " + name);
        }
        return route.getEndpoint() instanceof QuartzEndpoint quartz && quartz.getCron() != null
                ? "the next firing of \"" + quartz.getCron() + "\""
                : "the first message from " + URISupport.sanitizeUri(uri(route));
    }

    private static boolean isIdle(CamelContext context) {
        for (Route route : context.getRoutes()) {
            if ((route.getConsumer() instanceof ScheduledPollConsumer consumer && consumer.isPolling())
                    || (route.getEndpoint() instanceof SedaEndpoint queue && queue.getCurrentQueueSize() > 0)) {
                return false;
            }
        }
        return context.getInflightRepository().size() == 0;
    }

    private static boolean startsItself(Route route) {
        return CALLED.stream().noneMatch(uri(route)::startsWith);
    }

    private static String uri(Route route) {
        return route.getEndpoint().getEndpointUri();
    }
}
