package io.github.camelmpi.component;

import static io.github.camelmpi.component.Operation.ALL;
import static io.github.camelmpi.component.Operation.PACK;
import static io.github.camelmpi.component.Operation.READ;
import static io.github.camelmpi.component.Operation.SCATTER;
import static io.github.camelmpi.component.Operation.SUBMIT;
import static io.github.camelmpi.component.Operation.WRITE;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.Scatter.Order;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of an {@code mpi:} endpoint, but for those of HDF5. */
@UriParams
final class OperationOptions extends TaskOptions {

    @UriParam(label = "producer")
    private boolean atMostOnce;

    @UriParam(label = "producer")
    private boolean replay;

    private boolean replayGiven;

    @UriParam(label = "producer")
    private @Nullable Class<?> resultType;

    @UriParam(label = "producer")
    private @Nullable String reduce;

    @UriParam(label = "producer", defaultValue = "true")
    private boolean failFast = true;

    @UriParam(label = "producer")
    private @Nullable Order stream;

    @UriParam(label = "producer")
    private @Nullable String fetch;

    @UriParam(label = "producer")
    private @Nullable String out;

    @UriParam(label = "producer")
    private boolean retryFailed;

    @UriParam(label = "producer")
    private @Nullable Integer maxFailures;

    @UriParam(label = "producer")
    private @Nullable String progressEndpoint;

    @UriParam(label = "producer,advanced")
    private boolean synchronous;

    @UriParam(label = "advanced")
    private @Nullable HeaderFilterStrategy headerFilterStrategy;

    /** Refuses options that the operation would ignore, or that contradict each other. */
    void check(Operation operation) {
        operation.allow("reduce", reduce != null, SCATTER, ALL, READ);
        operation.allow("stream", stream != null, SCATTER);
        operation.allow("failFast", !failFast, SCATTER);
        operation.allow("ranksPerTask", getRanksPerTask() != 1, SUBMIT, SCATTER);
        operation.allow("replay", replay, ALL, WRITE, PACK, READ);
        operation.allow("resultType", resultType != null, SUBMIT, SCATTER, ALL, READ);
        operation.allow("fetch", fetch != null, SUBMIT, WRITE, PACK);
        operation.allow("cpusPerTask", getCpusPerTask() != null, SUBMIT, SCATTER);
        operation.allow("gpusPerTask", getGpusPerTask() != null, SUBMIT, SCATTER);
        operation.allow("mpiRanks", getMpiRanks() != null, SUBMIT, SCATTER);
        operation.allow("pin", isPin(), SUBMIT, SCATTER);
        operation.allow("out", out != null, SCATTER);
        checkCampaign();
        if (fetch != null && resultType != null) {
            throw new InvalidInputException("fetch contradicts resultType: the body becomes the fetched file");
        }
        Integer retries = getRetries();
        if (atMostOnce && retries != null && retries > 0) {
            throw new InvalidInputException("atMostOnce contradicts retries: a retry would run the task again");
        }
        if (reduce != null && stream != null) {
            throw new InvalidInputException("reduce contradicts stream: one gives a single value, the other many");
        }
        if (reduce != null && !failFast) {
            throw new InvalidInputException("reduce contradicts failFast=false: a failure cannot be reduced");
        }
    }

    private void checkCampaign() {
        if (retryFailed && out == null) {
            throw new InvalidInputException("retryFailed needs out, whose journal has the earlier failures");
        }
        if (out != null && atMostOnce) {
            throw new InvalidInputException(
                    "out contradicts atMostOnce: a task that was running when the host died would run again");
        }
        if (maxFailures != null && (failFast || maxFailures < 1)) {
            throw new InvalidInputException(
                    failFast
                            ? "maxFailures needs a scatter with failFast=false"
                            : "maxFailures is " + maxFailures + ", expected 1 or more");
        }
    }

    public boolean isAtMostOnce() {
        return atMostOnce;
    }

    /** Never runs a task twice. If the world dies under it, it fails with OutcomeUnknownException. */
    public void setAtMostOnce(boolean atMostOnce) {
        this.atMostOnce = atMostOnce;
    }

    public boolean isReplay() {
        return replay;
    }

    boolean replaysKeyedWrites() {
        return replay || !(replayGiven || atMostOnce);
    }

    /** Runs work on all ranks again if the world dies under it. A write that has a key does so unless this is set to false. */
    public void setReplay(boolean replay) {
        replayGiven = true;
        this.replay = replay;
    }

    public @Nullable Class<?> getResultType() {
        return resultType;
    }

    /** The class that each result is bound to, from a map or from JSON text. */
    public void setResultType(@Nullable Class<?> resultType) {
        this.resultType = resultType;
    }

    public @Nullable String getReduce() {
        return reduce;
    }

    /**
     * For scatter, all and read: folds the results in order. One of sum, product, min, max, mean, and, or; or the
     * name of a Reduction bean.
     */
    public void setReduce(@Nullable String reduce) {
        this.reduce = reduce;
    }

    public boolean isFailFast() {
        return failFast;
    }

    /** For scatter: the first failure fails the exchange and cancels the rest. If false, each element gives an Outcome. */
    public void setFailFast(boolean failFast) {
        this.failFast = failFast;
    }

    public @Nullable Order getStream() {
        return stream;
    }

    /** For scatter: makes the body an iterator of results, for a streaming splitter, in input or completion order. */
    public void setStream(@Nullable Order stream) {
        this.stream = stream;
    }

    public @Nullable String getFetch() {
        return fetch;
    }

    /** Copies the written file, or for submit the file whose path the task returns, to this path on the host. It may be a Simple expression. */
    public void setFetch(@Nullable String fetch) {
        this.fetch = fetch;
    }

    public boolean isSynchronous() {
        return synchronous;
    }

    /** Waits for the result on the route's own thread. A transacted exchange always does. */
    public void setSynchronous(boolean synchronous) {
        this.synchronous = synchronous;
    }

    public @Nullable HeaderFilterStrategy getHeaderFilterStrategy() {
        return headerFilterStrategy;
    }

    /** Chooses the headers that travel. By default all do, except Camel's own and HTTP credentials. */
    public void setHeaderFilterStrategy(@Nullable HeaderFilterStrategy headerFilterStrategy) {
        this.headerFilterStrategy = headerFilterStrategy;
    }

    public @Nullable String getOut() {
        return out;
    }

    /** For scatter: a folder in which each outcome is journalled, so that no later scatter into it runs that input again. It may be a Simple expression. */
    public void setOut(@Nullable String out) {
        this.out = out;
    }

    public boolean isRetryFailed() {
        return retryFailed;
    }

    /** With out: runs the inputs again that failed in an earlier scatter. */
    public void setRetryFailed(boolean retryFailed) {
        this.retryFailed = retryFailed;
    }

    public @Nullable Integer getMaxFailures() {
        return maxFailures;
    }

    /** For scatter with failFast=false: cancels the rest and fails the exchange once so many tasks have failed. */
    public void setMaxFailures(@Nullable Integer maxFailures) {
        this.maxFailures = maxFailures;
    }

    public @Nullable String getProgressEndpoint() {
        return progressEndpoint;
    }

    /** An endpoint that gets a TaskProgress when a task tells its progress. If it lags or fails, the work goes on. */
    public void setProgressEndpoint(@Nullable String progressEndpoint) {
        this.progressEndpoint = progressEndpoint;
    }
}
