package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.support.json.JsonWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How work stands at one moment: that of a world, or of a campaign or a sweep. The four counts of tasks do not overlap.
 *
 * @param state a word. For a world it is its {@link WorldStatus.State} in lower case, or paused, draining or drained.
 * @param done tasks that succeeded
 * @param failed tasks that failed or timed out
 * @param running tasks that have started
 * @param queued tasks that are known and have not started
 * @param rate how many have lately finished per second
 * @param timeLeft for the running and the queued ones at that rate, if that can be told
 * @param ranks those that are up
 * @param errors the five commonest
 */
public record StatusSnapshot(
        String state,
        long done,
        long failed,
        long running,
        long queued,
        double rate,
        @Nullable Duration timeLeft,
        List<Rank> ranks,
        List<JobStatus> jobs,
        List<ErrorCount> errors) {
    /**
     * One rank.
     *
     * @param work null while it is idle
     */
    public record Rank(int rank, String host, @Nullable Work work) {}

    /**
     * A task that is running.
     *
     * @param id by which {@link WorldControl#cancelTask} finds it
     * @param index its place in a scatter, or -1
     * @param description such as {@code trial 3}; it may be empty
     * @param total with {@code done}, what it last told {@code TaskContext.progress}; 0 if nothing
     */
    public record Work(
            long id,
            String task,
            long index,
            @Nullable String exchangeId,
            String description,
            Duration runningFor,
            long done,
            long total) {}

    /** So many errors like this one, which differ from it only in numbers. */
    public record ErrorCount(String message, long count) {}

    /** As {@code camel-mpi status --json} prints it. */
    public String toJson() {
        return new String(new JsonWriter(Object::toString).of(toMap()), StandardCharsets.UTF_8);
    }

    /** The fields of {@link #toJson}. */
    @Internal
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("state", state);
        fields.put("done", done);
        fields.put("failed", failed);
        fields.put("running", running);
        fields.put("queued", queued);
        fields.put("rate", rate);
        fields.put("time_left_s", timeLeft == null ? null : seconds(timeLeft));
        fields.put("ranks", ranks.stream().map(StatusSnapshot::fieldsOf).toList());
        fields.put("jobs", jobs.stream().map(StatusSnapshot::fieldsOf).toList());
        fields.put(
                "errors",
                errors.stream()
                        .map(error -> new TreeMap<>(Map.of("count", error.count(), "message", error.message())))
                        .toList());
        return fields;
    }

    private static Map<String, @Nullable Object> fieldsOf(Rank rank) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        Work work = rank.work();
        fields.put("rank", rank.rank());
        fields.put("host", rank.host());
        fields.put("task", work == null ? null : work.task());
        if (work != null) {
            fields.put("id", work.id());
            fields.put("description", work.description());
            fields.put("exchange_id", work.exchangeId());
            fields.put("running_s", seconds(work.runningFor()));
            fields.put(
                    "progress",
                    work.total() == 0 && work.done() == 0
                            ? null
                            : new TreeMap<>(Map.of("done", work.done(), "total", work.total())));
        }
        return fields;
    }

    private static Map<String, @Nullable Object> fieldsOf(JobStatus job) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("first_rank", job.firstRank());
        fields.put("size", job.size());
        fields.put("state", job.state().name().toLowerCase(Locale.ROOT));
        fields.put("slurm_job_id", job.slurmJobId());
        fields.put("reason", job.reason());
        return fields;
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1e3;
    }
}
