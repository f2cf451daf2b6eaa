package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.Hdf5Write.Written;
import io.github.camelmpi.component.hdf5.DatasetOption;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.component.hdf5.WriteKeyHeader;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.hdf5.request.TensorSource;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** {@code mpi:write} and {@code mpi:pack}: takes a write from the exchange on the route's thread, and runs it on another. */
final class WriteProducer extends MpiProducer<Written> {

    private static final int MIN_BLOCK = 64;
    private static final int MAX_BLOCK = 1 << 30;
    private static final int MAX_HINT_KEY = 35;
    private static final int MAX_HINT_VALUE = 255;

    private final Hdf5Options options;
    private final PathOption fileName;
    private final @Nullable PathOption fetch;
    private final DatasetOption dataset;
    private final ColumnOptions columns;
    private final @Nullable PathOption tensors;
    private final boolean pack;
    private final boolean replaysKeyed;

    WriteProducer(
            TaskBinding binding, Hdf5Options options, @Nullable PathOption fetch, boolean pack, boolean replaysKeyed) {
        super(binding);
        this.pack = pack;
        this.replaysKeyed = replaysKeyed;
        this.fetch = fetch;
        this.options = options;
        CamelContext context = getEndpoint().getCamelContext();
        fileName = new PathOption("file", options.getFile(), options.getDirectory(), context);
        tensors = options.getTensors() == null
                ? null
                : new PathOption("tensors", options.getTensors(), options.getDirectory(), context);
        dataset = new DatasetOption(Objects.requireNonNullElse(options.getDataset(), ""), context);
        columns = new ColumnOptions("", options.getTextWidth(), Hdf5Write.text(options.getTypes()));
        Hdf5Write.text(options.getHints()).forEach(WriteProducer::checkHint);
        if (options.getBlockSize() < MIN_BLOCK || options.getBlockSize() > MAX_BLOCK) {
            throw new InvalidInputException("blockSize is " + options.getBlockSize() + ", expected " + MIN_BLOCK
                    + " to " + MAX_BLOCK + " bytes");
        }
    }

    private static void checkHint(String key, String value) {
        if (DatasetOption.isExpression(value)) {
            throw new InvalidInputException("hints." + key + " is " + value + ", but a hint cannot be an expression");
        }
        if (key.isEmpty() || key.length() > MAX_HINT_KEY || value.isEmpty() || value.length() > MAX_HINT_VALUE) {
            throw new InvalidInputException("hints." + key + "=" + value + " is not a hint: MPI takes a key of 1 to "
                    + MAX_HINT_KEY + " characters and a value of 1 to " + MAX_HINT_VALUE);
        }
    }

    @Override
    public CompletableFuture<Written> start(Exchange exchange, PendingExchange<?> pending) {
        World world = binding.world();
        Path file = fileName.onRanks(exchange, world);
        Path copy = fetch == null ? null : fetch.of(exchange);
        String key = pack
                ? ""
                : WriteKeyHeader.of(
                        exchange,
                        MpiHeaders.WRITE_KEY,
                        getEndpoint().getEndpointUri() + " " + dataset.of(exchange),
                        file);
        TaskSpec task =
                !key.isEmpty() && replaysKeyed ? binding.spec(exchange).withReplay(true) : binding.spec(exchange);
        String source = pack
                ? WriteRequest.PACK
                : tensors != null ? WriteRequest.TENSORS : Objects.requireNonNullElse(task(), "");
        Hdf5Write.Content content = new Hdf5Write.Content(
                source, writeInput(exchange), columns.withDataset(dataset.of(exchange)), exchange);
        Hdf5Write write = new Hdf5Write(task, options, content, key, pending::commit);
        return binding.runtime().inBackground(() -> write.to(world, file, copy));
    }

    private WriteInput writeInput(Exchange exchange) {
        Object body = pack ? WriteInput.empty() : exchange.getMessage().getBody();
        if (tensors != null) {
            WriteInput given = body instanceof WriteInput input ? input : WriteInput.empty();
            Map<String, Object> attributes = new LinkedHashMap<>();
            if (given.common() != null) {
                Map<?, ?> fields = Objects.requireNonNull(Binding.bind(given.common(), Map.class));
                fields.forEach((name, value) ->
                        attributes.put(String.valueOf(name), Objects.requireNonNullElse(value, "null")));
            }
            return new WriteInput(
                    List.of(),
                    new TensorSource(tensors.onRanks(exchange, binding.world()), attributes),
                    given.progress());
        }
        if (body == null && task() == null) {
            throw new InvalidInputException("mpi:write has neither a task nor a body to write");
        }
        if (body instanceof WriteInput input) {
            return input;
        }
        return body == null ? WriteInput.empty() : WriteInput.of(body);
    }

    @Override
    public void finish(Exchange exchange, Written written) {
        WriteResult result = written.result();
        if (written.copy() != null) {
            exchange.getMessage().setHeader(MpiHeaders.FETCHED, written.copy().toString());
        }
        if (written.keyed()) {
            exchange.getMessage().setHeader(MpiHeaders.WRITE_REPEATED, written.needless());
        } else {
            exchange.getMessage().removeHeader(MpiHeaders.WRITE_REPEATED);
        }
        exchange.getMessage().setBody(result);
        exchange.getMessage().setHeader(MpiHeaders.FILE, result.path().toString());
    }
}
