package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.hdf5.DatasetOption;
import io.github.camelmpi.component.hdf5.Draft;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.component.hdf5.InputPartitioner;
import io.github.camelmpi.component.hdf5.ProgressSum;
import io.github.camelmpi.component.hdf5.WriteKeyHeader;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.hdf5.Hdf5Tasks;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.hdf5.request.RankInput;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.RankReport.Phase;
import io.github.camelmpi.hdf5.request.TensorSource;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * {@code mpi:write} and {@code mpi:pack}: the ranks write a draft in a staging folder, and it is published once every one of them has reported success to the host. So a write that has failed, timed out or been cancelled never appears later, and one that
 * appears is never cancelled.
 */
final class WriteProducer extends MpiProducer<WriteProducer.Written> {

    /** @param copy where it was fetched to */
    record Written(WriteResult result, @Nullable Path copy, boolean keyed, boolean needless) {}

    /** What is taken from an exchange on the route's thread. */
    private record Prepared(
            Exchange exchange, WriteInput input, TaskSpec task, ColumnOptions columns, String key, Runnable commit) {}

    private static final int MIN_BLOCK = 64;
    private static final int MAX_BLOCK = 1 << 30;
    private static final int MAX_HINT_KEY = 35;
    private static final int MAX_HINT_VALUE = 255;

    private final Hdf5Options options;
    private final PathOption fileName;
    private final @Nullable PathOption fetch;
    private final DatasetOption dataset;
    private final ColumnOptions columns;
    private final Map<String, String> hints;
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
        columns = new ColumnOptions("", options.getTextWidth(), text(options.getTypes()));
        hints = text(options.getHints());
        hints.forEach(WriteProducer::checkHint);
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

    private static Map<String, String> text(Map<String, Object> values) {
        Map<String, String> text = new TreeMap<>();
        values.forEach((key, value) -> text.put(key, String.valueOf(value)));
        return text;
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
        Prepared prepared = new Prepared(
                exchange, writeInput(exchange), task, columns.withDataset(dataset.of(exchange)), key, pending::commit);
        return binding.runtime().inBackground(() -> {
            int ranks = world.groupSize(prepared.task().communicator().orElse(null));
            try (FetchedFile fetched = copy == null ? null : new FetchedFile(copy);
                    Draft draft = Draft.open(
                            world,
                            prepared.task(),
                            file,
                            pack ? FileExist.Extend : options.getFileExist(),
                            !key.isEmpty())) {
                return write(prepared, draft, fetched, ranks, copy);
            } catch (IOException e) {
                throw TargetFile.cannotWrite(file, e);
            }
        });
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

    private Written write(Prepared prepared, Draft draft, @Nullable FetchedFile fetched, int ranks, @Nullable Path copy)
            throws IOException, InterruptedException {
        long started = System.nanoTime();
        TargetFile target = draft.target();
        WriteInput input = prepared.input();
        WriteRequest request = new WriteRequest(
                pack
                        ? WriteRequest.PACK
                        : tensors != null ? WriteRequest.TENSORS : Objects.requireNonNullElse(task(), ""),
                target.path(),
                draft.staging(),
                draft.inputs(),
                target.fileExist(),
                target.before() != null,
                options.gzipLevel(),
                prepared.key(),
                options.isSync(),
                options.isCollective(),
                options.getBlockSize(),
                hints,
                prepared.columns());
        List<RankInput> assignments =
                new InputPartitioner(request, draft.spool(), ranks, input, prepared.exchange()).partition();
        draft.sendInputs();
        Map<String, Duration> timings = new LinkedHashMap<>();
        timings.put("input", Duration.ofNanos(System.nanoTime() - started));

        TaskSpec builtIn = prepared.task().withRunner(Hdf5Tasks.WRITE);
        if (input.progress() != null) {
            TaskSpec.ProgressListener sum = new ProgressSum(input.progress());
            Optional<TaskSpec.ProgressListener> endpoint = builtIn.progressListener();
            builtIn = builtIn.withProgressListener((rank, done, total) -> {
                sum.progressed(rank, done, total);
                endpoint.ifPresent(other -> other.progressed(rank, done, total));
            });
        }
        List<RankReport> reports = binding.world().each(builtIn, assignments).await().stream()
                .map(report -> Objects.requireNonNull(Binding.bind(report, RankReport.class)))
                .toList();
        for (Phase phase : Phase.values()) {
            long longest = reports.stream()
                    .mapToLong(report -> report.nanos()[phase.ordinal()])
                    .max()
                    .orElseThrow();
            timings.put(phase.name().toLowerCase(Locale.ROOT), Duration.ofNanos(longest));
        }

        boolean needless = reports.get(0).needless();
        if (fetched != null) { // From the draft, since another write may replace the file as soon as it is published.
            fetched.fetch(binding.world(), needless ? target.path() : request.draft());
        }
        long finished = System.nanoTime();
        long bytes = needless
                ? Objects.requireNonNull(target.before()).size()
                : draft.publish(request.draft(), options.isSync(), prepared.commit());
        if (fetched != null) {
            fetched.publish(binding.world(), target.path());
        }
        timings.put("publish", Duration.ofNanos(System.nanoTime() - finished));
        WriteResult result = new WriteResult(
                target.path(),
                bytes,
                datasets(reports.get(0)),
                Collections.unmodifiableMap(timings),
                reports.stream().map(RankReport::summary).toList());
        return new Written(result, copy, !prepared.key().isEmpty(), needless);
    }

    private static Map<String, WriteResult.Dataset> datasets(RankReport first) {
        Map<String, WriteResult.Dataset> datasets = new LinkedHashMap<>();
        for (RankReport.Joined joined : first.datasets()) {
            datasets.put(
                    joined.spec().path(),
                    new WriteResult.Dataset(
                            joined.spec().type(), list(joined.spec().shape()), list(joined.rowsPerRank())));
        }
        return Collections.unmodifiableMap(datasets);
    }

    private static List<Long> list(long[] values) {
        return Arrays.stream(values).boxed().toList();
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
