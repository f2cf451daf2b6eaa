package io.github.camelmpi.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.world.JobStatus;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder's status, as lines for people. */
public final class StatusText {
    private static final int MOST_RANKS = 64;
    private static final int MOST_RUNS = 10;

    private StatusText() {}

    public static List<String> of(Path folder, JsonNode status) {
        List<String> lines = new ArrayList<>();
        lines.add(status.path("kind").asText("work") + " " + folder
                + (status.has("run") ? ", run " + status.get("run").asText() : "") + ": "
                + status.path("state").asText());
        lines.add(Stream.of("done", "failed", "running", "queued")
                        .map(count -> NumberText.count(status.path(count).asLong()) + " " + count)
                        .collect(Collectors.joining(", "))
                + pace(status));
        section("ranks", status.path("ranks"), MOST_RANKS, StatusText::rank, lines);
        section("jobs", status.path("jobs"), MOST_RANKS, StatusText::job, lines);
        section(
                "commonest errors",
                status.path("errors"),
                MOST_RANKS,
                error -> NumberText.count(error.path("count").asLong()) + " x "
                        + error.path("message").asText(),
                lines);
        List<JsonNode> newestFirst = new ArrayList<>();
        status.path("runs").forEach(run -> newestFirst.add(0, run));
        section(
                "runs",
                newestFirst,
                MOST_RUNS,
                run -> run.path("run").asText() + "  " + run.path("state").asText()
                        + (run.hasNonNull("error")
                                ? ": " + ErrorTally.headline(run.get("error").asText())
                                : ""),
                lines);
        return lines;
    }

    private static String pace(JsonNode status) {
        double rate = status.path("rate").asDouble();
        MathContext digits = new MathContext(3);
        String pace = rate <= 0
                ? ""
                : "; "
                        + (rate >= 0.1
                                ? NumberText.rounded(rate, digits) + " a second"
                                : NumberText.rounded(3600 * rate, digits) + " an hour");
        return pace + (status.hasNonNull("time_left_s") ? "; " + time(status.get("time_left_s")) + " left" : "");
    }

    private static void section(
            String title, Iterable<JsonNode> items, int most, Function<JsonNode, String> line, List<String> lines) {
        int count = 0;
        for (JsonNode item : items) {
            if (count == 0) {
                lines.add(title);
            }
            if (count++ < most) {
                lines.add("  " + line.apply(item).replaceAll("\\s*\\R\\s*", " "));
            }
        }
        if (count > most) {
            lines.add("  and " + (count - most) + " more, which --json lists");
        }
    }

    private static String rank(JsonNode rank) {
        String place = rank.path("rank").asInt() + " on " + rank.path("host").asText() + ": ";
        if (!rank.hasNonNull("task")) {
            return place + "idle";
        }
        String description = rank.path("description").asText();
        JsonNode progress = rank.path("progress");
        return place + (description.isEmpty() ? rank.get("task").asText() : description) + ", for "
                + time(rank.path("running_s"))
                + (progress.isObject()
                        ? ", at " + NumberText.count(progress.path("done").asLong()) + " of "
                                + NumberText.count(progress.path("total").asLong())
                        : "");
    }

    private static String job(JsonNode job) {
        return new JobStatus(
                        job.path("first_rank").asInt(),
                        job.path("size").asInt(),
                        JobStatus.State.valueOf(job.path("state").asText().toUpperCase(Locale.ROOT)),
                        job.path("slurm_job_id").textValue(),
                        job.path("reason").textValue())
                .toString();
    }

    private static String time(JsonNode seconds) {
        return Durations.format(Duration.ofMillis(Math.round(seconds.asDouble() * 1000)));
    }
}
