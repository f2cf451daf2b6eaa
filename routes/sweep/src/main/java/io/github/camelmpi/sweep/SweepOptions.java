package io.github.camelmpi.sweep;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.TaskOptions;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.Optional;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of an {@code mpi-sweep:} endpoint. Those that a configuration has too override it. */
@UriParams
public class SweepOptions extends TaskOptions {

    @UriParam
    private @Nullable String config;

    @UriParam
    private @Nullable String out;

    @UriParam
    private @Nullable String solver;

    @UriParam
    private @Nullable Integer trials;

    @UriParam
    private @Nullable Long seed;

    @UriParam
    private @Nullable Boolean maximize;

    @UriParam
    private @Nullable Duration timeBudget;

    @UriParam
    private @Nullable Double targetLoss;

    @UriParam
    private @Nullable String pruner;

    @UriParam
    private @Nullable Long maxSteps;

    @UriParam
    private @Nullable Long gracePeriod;

    @UriParam
    private @Nullable Long stepBudget;

    @UriParam
    private @Nullable Integer confirm;

    @UriParam
    private @Nullable String startFrom;

    @UriParam
    private boolean retryFailed;

    @UriParam
    private @Nullable Integer concurrency;

    @UriParam
    private @Nullable String trialEndpoint;

    @UriParam(label = "advanced")
    private @Nullable SweepListener listener;

    @UriParam(label = "advanced", defaultValue = "mpi")
    private String mpiComponent = "mpi";

    SweepConfiguration override(SweepConfiguration configuration) {
        SweepConfiguration.Builder builder = configuration.toBuilder();
        Optional.ofNullable(solver).ifPresent(builder::solver);
        Optional.ofNullable(trials).ifPresent(builder::trials);
        Optional.ofNullable(seed).ifPresent(builder::seed);
        Optional.ofNullable(maximize).ifPresent(builder::maximize);
        Optional.ofNullable(timeBudget).ifPresent(builder::timeBudget);
        Optional.ofNullable(targetLoss).ifPresent(builder::targetLoss);
        Optional.ofNullable(pruner).ifPresent(builder::pruner);
        Optional.ofNullable(maxSteps).ifPresent(builder::maxSteps);
        Optional.ofNullable(gracePeriod).ifPresent(builder::gracePeriod);
        Optional.ofNullable(stepBudget).ifPresent(builder::stepBudget);
        Optional.ofNullable(confirm).ifPresent(builder::confirm);
        Optional.ofNullable(getTimeout()).ifPresent(builder::timeout);
        return builder.build();
    }

    TaskSpec task(String name) {
        if (concurrency != null && concurrency < 1) {
            throw new InvalidInputException("concurrency is " + concurrency + ", expected 1 or more");
        }
        if (retryFailed && out == null) {
            throw new InvalidInputException("retryFailed needs the option out, whose journal has the earlier failures");
        }
        return toTaskSpec(name);
    }

    public @Nullable String getConfig() {
        return config;
    }

    /** The configuration: a YAML or JSON file, or a resource such as classpath:space.yaml. It is read for each sweep. Without it, the body is the configuration. */
    public void setConfig(@Nullable String config) {
        this.config = config;
    }

    public @Nullable String getOut() {
        return out;
    }

    /** The folder for the journal, trials.csv, best.json, report.html and the trials' own folders. A sweep that finds a journal there resumes. Without it, nothing is written. */
    public void setOut(@Nullable String out) {
        this.out = out;
    }

    public @Nullable String getSolver() {
        return solver;
    }

    /** The solver: auto, grid, random, quasirandom, tpe, pso, cmaes, gp, one of Hyppopy's names, or your own. */
    public void setSolver(@Nullable String solver) {
        this.solver = solver;
    }

    public @Nullable Integer getTrials() {
        return trials;
    }

    /** How many trials there are in all, those of earlier runs included. It cuts a grid short too. */
    public void setTrials(@Nullable Integer trials) {
        this.trials = trials;
    }

    public @Nullable Long getSeed() {
        return seed;
    }

    /** The solver's seed. Without one, a new sweep draws it and a resumed sweep keeps its own. */
    public void setSeed(@Nullable Long seed) {
        this.seed = seed;
    }

    public @Nullable Boolean getMaximize() {
        return maximize;
    }

    /** Looks for the highest loss instead of the lowest. */
    public void setMaximize(@Nullable Boolean maximize) {
        this.maximize = maximize;
    }

    public @Nullable Duration getTimeBudget() {
        return timeBudget;
    }

    /** Starts no trial later than this after the run began. Running trials may finish. */
    public void setTimeBudget(@Nullable Duration timeBudget) {
        this.timeBudget = timeBudget;
    }

    public @Nullable Double getTargetLoss() {
        return targetLoss;
    }

    /** Ends the sweep, and cancels the running trials, once a loss is at least this good. */
    public void setTargetLoss(@Nullable Double targetLoss) {
        this.targetLoss = targetLoss;
    }

    public @Nullable String getPruner() {
        return pruner;
    }

    /** What stops poor trials early: auto, asha, median, your own, or none, the default. */
    public void setPruner(@Nullable String pruner) {
        this.pruner = pruner;
    }

    public @Nullable Long getMaxSteps() {
        return maxSteps;
    }

    /** The step at which trials end. */
    public void setMaxSteps(@Nullable Long maxSteps) {
        this.maxSteps = maxSteps;
    }

    public @Nullable Long getGracePeriod() {
        return gracePeriod;
    }

    /** Prunes no trial that has done fewer steps. */
    public void setGracePeriod(@Nullable Long gracePeriod) {
        this.gracePeriod = gracePeriod;
    }

    public @Nullable Long getStepBudget() {
        return stepBudget;
    }

    /** Starts no trial once all trials together have done so many steps. */
    public void setStepBudget(@Nullable Long stepBudget) {
        this.stepBudget = stepBudget;
    }

    public @Nullable Integer getConfirm() {
        return confirm;
    }

    /** Runs each leading trial so many times more, with fresh seeds, and picks the best by the mean. */
    public void setConfirm(@Nullable Integer confirm) {
        this.confirm = confirm;
    }

    public @Nullable String getStartFrom() {
        return startFrom;
    }

    /** The folder of another sweep, from whose trials the solver learns. */
    public void setStartFrom(@Nullable String startFrom) {
        this.startFrom = startFrom;
    }

    public boolean isRetryFailed() {
        return retryFailed;
    }

    /** Runs the trials again that failed in earlier runs. The solver forgets those failures. */
    public void setRetryFailed(boolean retryFailed) {
        this.retryFailed = retryFailed;
    }

    public @Nullable Integer getConcurrency() {
        return concurrency;
    }

    /** Runs at most this many trials at once. The default is as many as the ranks can hold. */
    public void setConcurrency(@Nullable Integer concurrency) {
        this.concurrency = concurrency;
    }

    public @Nullable String getTrialEndpoint() {
        return trialEndpoint;
    }

    /** An endpoint that receives every trial as it finishes. If it fails, that is logged and the sweep goes on. */
    public void setTrialEndpoint(@Nullable String trialEndpoint) {
        this.trialEndpoint = trialEndpoint;
    }

    public @Nullable SweepListener getListener() {
        return listener;
    }

    /** Hears of progress and notices, which otherwise go to the log. */
    public void setListener(@Nullable SweepListener listener) {
        this.listener = listener;
    }

    public String getMpiComponent() {
        return mpiComponent;
    }

    /** The name of the mpi component whose world runs the trials. */
    public void setMpiComponent(String mpiComponent) {
        this.mpiComponent = mpiComponent;
    }
}
