package io.github.camelmpi.rank;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Communicators;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TrialStoppedException;
import io.github.camelmpi.collective.CollectiveRuntime;
import io.github.camelmpi.collective.CollectiveSession;
import io.github.camelmpi.rank.program.Stoppable;
import io.github.camelmpi.rank.program.process.Granted;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.ResourceGrant;
import io.github.camelmpi.wire.payload.Headers;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The context of one run. It makes nothing until the task asks for it, since most tasks never do. */
final class RunningTask implements TaskContext, Granted, Stoppable {

    /** Each report waits in memory until the host has journalled it. */
    private static final int MOST_REPORTS = 1_000_000;

    private final Assignment assignment;
    private final LocalRank rank;
    private final CollectiveRuntime collectives;
    private final TaskQueue queue;
    private @Nullable Map<String, Object> headers;
    private @Nullable Map<String, Object> resultHeaders;
    private @Nullable CollectiveSession group;
    private int reports;

    RunningTask(Assignment assignment, LocalRank rank, CollectiveRuntime collectives, TaskQueue queue) {
        this.assignment = assignment;
        this.rank = rank;
        this.collectives = collectives;
        this.queue = queue;
    }

    /** A member joins even if its task calls no collective, so that its leaving releases those that did. */
    void joinGroup() {
        if (!assignment.descriptor().members().isEmpty()) {
            group();
        }
    }

    void leaveGroup(@Nullable Throwable failure) {
        CollectiveSession joined = group;
        group = null;
        if (joined != null) {
            joined.leave(failure);
        }
    }

    Slice encodeResultHeaders() {
        return resultHeaders == null ? Slice.EMPTY : Headers.encode(resultHeaders);
    }

    private CollectiveSession group() {
        if (group == null) {
            List<Integer> members = assignment.descriptor().members();
            group = collectives.enter(assignment.runId(), members.isEmpty() ? List.of(rank.rank()) : members);
        }
        return group;
    }

    @Override
    public int attempt() {
        return assignment.attempt();
    }

    @Override
    public Map<String, Object> headers() {
        if (headers == null) {
            headers = Headers.decode(assignment.descriptor().headers());
        }
        return headers;
    }

    @Override
    public Map<String, Object> resultHeaders() {
        if (resultHeaders == null) {
            resultHeaders = new LinkedHashMap<>();
        }
        return resultHeaders;
    }

    @Override
    public Map<String, String> variables() {
        return assignment.descriptor().variables();
    }

    @Override
    public Optional<Path> logDirectory() {
        return Optional.ofNullable(assignment.descriptor().logDirectory()).map(Path::of);
    }

    @Override
    public Communicator communicator() {
        return group().communicator();
    }

    @Override
    public Communicators communicators() {
        return group().communicators();
    }

    @Override
    public void progress(long done, long total) {
        queue.progress(assignment, done, total);
    }

    @Override
    public void report(long step, double loss) {
        boolean stopped = queue.isAskedToStop(assignment);
        send(step, loss);
        if (stopped) {
            throw new TrialStoppedException("the trial was stopped early, at step " + step);
        }
    }

    @Override
    public synchronized void send(long step, double loss) {
        if (step < 0) {
            throw new InvalidInputException("a report has the step " + step + ", expected 0 or more");
        }
        List<Integer> members = assignment.descriptor().members();
        if (TrialVariables.isTrial(variables()) && (members.isEmpty() || members.get(0) == rank())) {
            if (++reports > MOST_REPORTS) {
                throw new InvalidInputException("a trial may report a million times at most; report less often");
            }
            queue.report(assignment, step, loss);
        }
    }

    @Override
    public void whenAskedToStop(Runnable action) {
        queue.whenAskedToStop(action);
    }

    @Override
    public int rank() {
        return rank.rank();
    }

    @Override
    public int size() {
        return rank.size();
    }

    @Override
    public String host() {
        return rank.host();
    }

    @Override
    public int localRank() {
        return rank.localRank();
    }

    @Override
    public Optional<String> device() {
        return devices().stream().findFirst();
    }

    @Override
    public List<String> devices() {
        ResourceGrant grant = grant();
        return grant == null
                ? rank.device().stream().toList()
                : Objects.requireNonNullElse(grant.slots().get(0).devices(), List.of());
    }

    @Override
    public int cpus() {
        ResourceGrant grant = grant();
        return grant == null ? 1 : grant.slots().get(0).cores().size();
    }

    @Override
    public @Nullable ResourceGrant grant() {
        return assignment.descriptor().grant();
    }

    @Override
    public boolean isAlone() {
        return assignment.descriptor().members().isEmpty();
    }

    @Override
    public Map<String, String> properties() {
        return rank.properties();
    }

    @Override
    public Task<?, ?> task(String name) {
        return rank.task(name);
    }
}
