package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.Durations;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm, through its commands on the login node. One call of squeue answers for all of a world's jobs. */
final class Slurm implements BatchSystem {

    private static final Pattern ID = Pattern.compile("(?m)^(\\d+)(;.*)?$");
    private static final Pattern ROW = Pattern.compile("(?m)^ *(\\d+)\\|(\\w+)\\|([^|]*)\\|([^|]*)\\|(.*)$");
    private static final Pattern TIME = Pattern.compile("(?:(\\d+)-)?(?:(\\d+):)?(\\d+):(\\d+)");
    private static final JobState GONE = new JobState(Phase.ENDED, "has left the queue", "", OptionalLong.empty());
    private static final Duration LEAST_INTERVAL = Duration.ofSeconds(1);

    /** After that a node is given another chance. */
    private static final Duration EXCLUSION = Duration.ofMinutes(30);

    private final ClusterConnection cluster;
    private final SbatchOptions options;
    private final Set<String> ids = ConcurrentHashMap.newKeySet();
    private final Map<String, Instant> excluded = new ConcurrentHashMap<>();
    private Map<String, JobState> states = Map.of();
    private long polledAt = System.nanoTime() - LEAST_INTERVAL.toNanos();

    Slurm(ClusterConnection cluster, SbatchOptions options) {
        this.cluster = cluster;
        this.options = options;
    }

    @Override
    public Optional<String> submit(int pilot, int ranks, byte[] script) {
        excluded.values().removeIf(since -> since.plus(EXCLUSION).isBefore(Instant.now()));
        ClusterConnection.Places places = cluster.places();
        // sbatch takes the last of a repeated option, so the user's win.
        List<Object> words = new ArrayList<>(List.of(
                pilot,
                "sbatch",
                "--parsable",
                "--job-name=camel-mpi",
                "--no-requeue",
                "--ntasks=" + ranks,
                "--chdir=" + places.directory(),
                "--output=" + places.folder().output(pilot).toString().replace("%", "%%")));
        words.addAll(options.words(new TreeSet<>(excluded.keySet())));

        AgentMessage.Reply reply = cluster.run(cluster.script().call("submit", words), script);
        String printed = new String(reply.output(), StandardCharsets.UTF_8).strip();
        Matcher id = ID.matcher(printed);
        if (reply.status() != 0 || !id.find()) {
            if (!excluded.isEmpty() && wouldAccept(ranks)) {
                // The nodes that are left are too few.
                excluded.clear();
            }
            throw new RejectedException(
                    "Slurm refused the job: " + (reply.errors().isEmpty() ? printed : reply.errors()));
        }
        if (!reply.errors().isEmpty()) {
            ClusterLog.LOG.warn("{}", reply.errors());
        }
        ids.add(id.group(1));
        return Optional.of(id.group(1));
    }

    /** Whether it would take such a job if no node were left out. */
    private boolean wouldAccept(int ranks) {
        List<String> words = new ArrayList<>(List.of("--test-only", "--ntasks=" + ranks, "--wrap=true"));
        words.addAll(options.words(List.of()));
        return cluster.run(cluster.script().call("sbatch", words)).status() == 0;
    }

    @Override
    public synchronized JobState state(String id, Duration age) {
        long since = System.nanoTime() - polledAt;
        if (since > age.toNanos() || !states.containsKey(id)) {
            LockSupport.parkNanos(LEAST_INTERVAL.toNanos() - since);
            poll();
        }
        return states.getOrDefault(id, JobState.UNKNOWN);
    }

    @Override
    public void forget(String id, List<String> faultyNodes) {
        ids.remove(id);
        if (!faultyNodes.isEmpty() && !options.given().containsKey("nodelist")) {
            ClusterLog.LOG.warn(
                    "{} {} left out of further jobs for {}",
                    String.join(", ", faultyNodes),
                    faultyNodes.size() == 1 ? "is" : "are",
                    Durations.format(EXCLUSION));
            faultyNodes.forEach(node -> excluded.put(node, Instant.now()));
        }
    }

    private void poll() {
        List<String> asked = List.copyOf(ids);
        List<String> words = new ArrayList<>(
                List.of("--noheader", "--states=all", "--format=%i|%T|%L|%N|%r", "--jobs=" + String.join(",", asked)));
        words.addAll(options.clusterWords());
        long askedAt = System.nanoTime();
        AgentMessage.Reply reply = cluster.run(cluster.script().call("squeue", words));
        polledAt = System.nanoTime();

        // A controller that does not answer says nothing about the jobs.
        boolean answered = reply.status() == 0 || reply.errors().contains("Invalid job id");
        if (!answered) {
            ClusterLog.LOG.warn("squeue failed: {}", reply.errors());
        }
        Map<String, JobState> found = new HashMap<>();
        asked.forEach(id -> found.put(id, answered ? GONE : JobState.UNKNOWN));
        ROW.matcher(new String(reply.output(), StandardCharsets.UTF_8))
                .results()
                .forEach(row -> found.put(row.group(1), parse(row, askedAt)));
        states = found;
    }

    private static JobState parse(MatchResult row, long askedAt) {
        String state = row.group(2);
        Phase phase = switch (state) {
            case "PENDING", "CONFIGURING", "REQUEUED", "REQUEUE_HOLD", "REQUEUE_FED", "RESV_DEL_HOLD" -> Phase.PENDING;
            case "RUNNING", "RESIZING", "SIGNALING" -> Phase.RUNNING;
            case "COMPLETING", "STAGE_OUT" -> Phase.ENDING;
            case "SUSPENDED", "STOPPED" -> Phase.SUSPENDED;
            case "CANCELLED", "TIMEOUT", "PREEMPTED", "DEADLINE", "REVOKED" -> Phase.REVOKED;
            default -> Phase.ENDED;
        };
        String reason = row.group(5).strip();
        String words = (phase == Phase.REVOKED || phase == Phase.ENDED
                        ? "has ended as " + state
                        : "is " + state.toLowerCase(Locale.ROOT))
                + (reason.matches("None|") ? "" : " (" + reason + ")");
        Matcher left = TIME.matcher(row.group(3).strip());
        if (!left.matches()) {
            // Past its limit, a job's time is called invalid.
            return new JobState(
                    phase,
                    words,
                    row.group(4),
                    row.group(3).contains("INVALID") ? OptionalLong.of(askedAt) : OptionalLong.empty());
        }
        Duration time = Duration.ofDays(number(left, 1))
                .plusHours(number(left, 2))
                .plusMinutes(number(left, 3))
                .plusSeconds(number(left, 4) - 1);
        return new JobState(phase, words, row.group(4), OptionalLong.of(askedAt + time.toNanos()));
    }

    private static long number(Matcher time, int group) {
        return time.group(group) == null ? 0 : Long.parseLong(time.group(group));
    }
}
