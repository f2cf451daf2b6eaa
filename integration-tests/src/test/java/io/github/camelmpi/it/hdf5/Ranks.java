package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** A Camel context with one world that has the {@link Tasks}. */
final class Ranks implements AutoCloseable {

    private final CamelContext context = new DefaultCamelContext();
    private final MpiComponent component;
    private final ProducerTemplate template;

    Ranks(LauncherKind launcher, int ranks) {
        this(launcher, ranks, configuration -> {});
    }

    Ranks(LauncherKind launcher, int ranks, Consumer<WorldConfiguration> more) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setLauncher(launcher);
        configuration.setRanks(ranks);
        Map<String, String> tasks = new HashMap<>();
        for (Class<?> task : Tasks.class.getDeclaredClasses()) {
            if (Task.class.isAssignableFrom(task)) {
                tasks.put(task.getSimpleName(), task.getName());
            }
        }
        configuration.setTasks(tasks);
        more.accept(configuration);
        component = new MpiComponent(configuration);
        context.addComponent("mpi", component);
        context.start();
        template = context.createProducerTemplate();
    }

    void addRoutes(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
    }

    World world() {
        return component.world();
    }

    WriteResult write(String task, Path file, String options, @Nullable Object body) throws Exception {
        String uri = "mpi:write" + (task.isEmpty() ? "" : ":" + task) + "?file=" + file;
        return (WriteResult) request(options.isEmpty() ? uri : uri + "&" + options, body, Map.of());
    }

    CompletableFuture<WriteResult> startWrite(String task, Path file, String options, @Nullable Object body) {
        CompletableFuture<WriteResult> result = new CompletableFuture<>();
        new Thread(() -> {
                    try {
                        result.complete(write(task, file, options, body));
                    } catch (Exception e) {
                        result.completeExceptionally(e);
                    }
                })
                .start();
        return result;
    }

    /** The reply, or the exchange's own exception, thrown. */
    Object request(String uri, @Nullable Object body, Map<String, Object> headers) throws Exception {
        return exchange(uri, body, headers).getMessage().getBody();
    }

    Exchange exchange(String uri, @Nullable Object body, Map<String, Object> headers) throws Exception {
        Exchange exchange = template.request(uri, request -> {
            request.getMessage().setBody(body);
            request.getMessage().getHeaders().putAll(headers);
        });
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange;
    }

    /** The names in a folder, hidden ones included. */
    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(5))
                .until(condition);
    }

    @Override
    public void close() {
        context.stop();
    }
}
