package io.github.camelmpi.component;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.hdf5.Draft;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.component.hdf5.InputPartitioner;
import io.github.camelmpi.component.hdf5.ProgressSum;
import io.github.camelmpi.hdf5.Hdf5Tasks;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.publish.TargetFile;
import io.github.camelmpi.hdf5.request.RankInput;
import io.github.camelmpi.hdf5.request.RankReport;
import io.github.camelmpi.hdf5.request.RankReport.Phase;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.Futures;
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
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * The host's part of one write. The ranks write a draft in a staging folder, and it is published once every one of them has
 * reported success. So a write that has failed, timed out or been cancelled never appears later, and one that appears is never cancelled.
 */
@Internal
public final class Hdf5Write {

    /** @param copy where it was fetched to */
    record Written(WriteResult result, @Nullable Path copy, boolean keyed, boolean needless) {}

    /**
     * What is written.
     *
     * @param source the task that makes the rows, one of {@link WriteRequest}'s own, or empty for the input itself
     * @param exchange converts the input's elements, if they come from one
     */
    record Content(
            String source,
            WriteInput input,
            ColumnOptions columns,
            @Nullable Exchange exchange) {}

    private final TaskSpec task;
    private final Hdf5Options options;
    private final Content content;
    private final String key;
    private final Runnable commit;

    /** @param commit runs before the file appears, and may throw to prevent that */
    Hdf5Write(TaskSpec task, Hdf5Options options, Content content, String key, Runnable commit) {
        this.task = task;
        this.options = options;
        this.content = content;
        this.key = key;
        this.commit = commit;
    }

    /** A task's write with otherwise default options, for a command that would rather not wait for Camel to start. */
    public static WriteResult ofTask(
            World world, String task, WriteInput input, Path file, @Nullable Path copy, boolean append, boolean sync)
            throws InterruptedException {
        Hdf5Options options = new Hdf5Options();
        options.setFileExist(append ? FileExist.Append : FileExist.Override);
        options.setSync(sync);
        Content content = new Content(task, input, new ColumnOptions("", options.getTextWidth(), Map.of()), null);
        // An interrupt reaches the write only if it comes before the commit.
        AtomicBoolean decided = new AtomicBoolean();
        Hdf5Write write = new Hdf5Write(TaskSpec.of(task), options, content, "", () -> {
            if (decided.getAndSet(true)) {
                throw new CancellationException();
            }
        });
        FutureTask<Written> written = new FutureTask<>(() -> write.to(world, file, copy));
        Thread writer = Daemons.start("camel-mpi-write", written);
        try {
            writer.join();
        } catch (InterruptedException e) {
            if (!decided.getAndSet(true)) {
                writer.interrupt();
            }
            Daemons.join(writer);
            throw e;
        }
        return Futures.await(written).result();
    }

    Written to(World world, Path file, @Nullable Path copy) throws InterruptedException {
        int ranks = world.groupSize(task.communicator().orElse(null));
        FileExist fileExist = content.source().equals(WriteRequest.PACK) ? FileExist.Extend : options.getFileExist();
        try (FetchedFile fetched = copy == null ? null : new FetchedFile(copy);
                Draft draft = Draft.open(world, task, file, fileExist, !key.isEmpty())) {
            return write(world, draft, fetched, ranks, copy);
        } catch (IOException e) {
            throw TargetFile.cannotWrite(file, e);
        }
    }

    static Map<String, String> text(Map<String, Object> values) {
        Map<String, String> text = new TreeMap<>();
        values.forEach((name, value) -> text.put(name, String.valueOf(value)));
        return text;
    }

    private Written write(World world, Draft draft, @Nullable FetchedFile fetched, int ranks, @Nullable Path copy)
            throws IOException, InterruptedException {
        long started = System.nanoTime();
        WriteInput input = content.input();
        TargetFile target = draft.target();
        WriteRequest request = new WriteRequest(
                content.source(),
                target.path(),
                draft.staging(),
                draft.inputs(),
                target.fileExist(),
                target.before() != null,
                options.gzipLevel(),
                key,
                options.isSync(),
                options.isCollective(),
                options.getBlockSize(),
                text(options.getHints()),
                content.columns());
        List<RankInput> assignments =
                new InputPartitioner(request, draft.spool(), ranks, input, content.exchange()).partition();
        draft.sendInputs();
        Map<String, Duration> timings = new LinkedHashMap<>();
        timings.put("input", Duration.ofNanos(System.nanoTime() - started));

        TaskSpec builtIn = task.withRunner(Hdf5Tasks.WRITE);
        if (input.progress() != null) {
            TaskSpec.ProgressListener sum = new ProgressSum(input.progress());
            Optional<TaskSpec.ProgressListener> endpoint = builtIn.progressListener();
            builtIn = builtIn.withProgressListener((rank, done, total) -> {
                sum.progressed(rank, done, total);
                endpoint.ifPresent(other -> other.progressed(rank, done, total));
            });
        }
        List<RankReport> reports = world.each(builtIn, assignments).await().stream()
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
            fetched.fetch(world, needless ? target.path() : request.draft());
        }
        long finished = System.nanoTime();
        long bytes = needless
                ? Objects.requireNonNull(target.before()).size()
                : draft.publish(request.draft(), options.isSync(), commit);
        if (fetched != null) {
            fetched.publish(world, target.path());
        }
        timings.put("publish", Duration.ofNanos(System.nanoTime() - finished));
        WriteResult result = new WriteResult(
                target.path(),
                bytes,
                datasets(reports.get(0)),
                Collections.unmodifiableMap(timings),
                reports.stream().map(RankReport::summary).toList());
        return new Written(result, copy, !key.isEmpty(), needless);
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
}
