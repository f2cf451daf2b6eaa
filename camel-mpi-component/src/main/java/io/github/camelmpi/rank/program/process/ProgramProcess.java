package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.rank.program.output.LastLines;
import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.output.OutputSink;
import io.github.camelmpi.support.ControlCharacters;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running program and all that it starts. Other threads serve the pipes that it has not closed, so it never blocks on them, and the task's
 * thread only waits, where an interrupt reaches it.
 */
public final class ProgramProcess {

    private static final Logger LOG = LoggerFactory.getLogger(ProgramProcess.class);

    /** An empty pipe takes this much without blocking. */
    private static final int PIPE_BYTES = 4096;

    private static final Duration DRAIN_STEP = Duration.ofMillis(500);

    /** How long processes that the program left may hold its output without changing the result or filtering. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** How much longer they may take if they do either. */
    private static final Duration FILTERING = Duration.ofSeconds(60);

    private static final Duration LAST_OUTPUT = Duration.ofSeconds(30);
    private static final Duration SETTLING = Duration.ofSeconds(2);
    private static final Duration RANK_EXIT = Duration.ofSeconds(2);

    private final List<String> words;
    private final Reaper reaper;
    private final SignalProbe signalProbe;
    private final Process process;
    private final LastLines standardError = new LastLines();
    private final OrphanProcesses orphans;

    /** Those that threads read, of standard output, standard error, and the answer pipe. */
    private final List<OutputPipe> pipes;

    private CompletableFuture<?> drained = CompletableFuture.completedFuture(null);
    private volatile @Nullable InputStream inputPipe;
    private boolean released;
    private volatile boolean terminated;
    private boolean filterKilled;

    /** @param signalProbe is older than the process, and {@code mark} is in its environment */
    ProgramProcess(
            List<String> words,
            Process process,
            List<OutputPipe> pipes,
            Reaper reaper,
            SignalProbe signalProbe,
            String mark) {
        this.words = words;
        this.process = process;
        this.pipes = new ArrayList<>(pipes);
        this.reaper = reaper;
        this.signalProbe = signalProbe;
        orphans = new OrphanProcesses(mark, SpawnedProcess.inputOf(process));
        reaper.watch(process.pid());
        pipes.subList(0, Math.min(2, pipes.size())).forEach(OutputPipe::closeOwnEnd);
    }

    /**
     * Writes the program's only line of input, and starts to read both streams to their ends.
     *
     * @param slowOutput whether the output's sinks may take any time, and so must stay off the thread that a timeout interrupts
     */
    public void serve(byte[] json, List<OutputSink> output, boolean slowOutput, List<OutputSink> error) {
        if (process instanceof SpawnedProcess spawned) {
            try (SpawnedOutput out = spawned.outputs().get(0);
                    SpawnedOutput err = spawned.outputs().get(1)) {
                try {
                    sendAndClose(json);
                } finally {
                    spawned.watch(reaper.threads());
                }
                read(out, output, slowOutput);
                read(err, withOwnSinks(error), false);
            }
        } else {
            read(output, error);
            sendAndClose(json);
        }
    }

    /** A stream that has ended is read here and now, since waking a thread for it adds a tenth to a short program's run. */
    private void read(SpawnedOutput stream, List<OutputSink> sinks, boolean slow) {
        try {
            if (slow || !stream.passOnIfEnded(sinks)) {
                OutputPipe pipe = stream.reopen(reaper.threads());
                pipes.add(pipe);
                drained = CompletableFuture.allOf(drained, pipe.pump(sinks));
            }
        } catch (IOException | RuntimeException e) {
            throw unhandledOutput(e);
        }
    }

    private void read(List<OutputSink> output, List<OutputSink> error) {
        drained =
                CompletableFuture.allOf(pipes.get(0).pump(output), pipes.get(1).pump(withOwnSinks(error)));
    }

    private List<OutputSink> withOwnSinks(List<OutputSink> error) {
        List<OutputSink> sinks = new ArrayList<>(error);
        sinks.add(0, standardError);
        sinks.addAll(debugLog());
        return sinks;
    }

    /** Starts to read a persistent program, whose answers are in its answer pipe or else its standard output. */
    public void readAnswers(OutputSink answers, OutputSink output, OutputSink error) {
        openInputPipe();
        if (pipes.size() == 2) {
            read(List.of(output, answers), List.of(error));
        } else {
            read(Stream.concat(Stream.of(output), debugLog().stream()).toList(), List.of(error));
            drained = CompletableFuture.allOf(drained, pipes.get(2).pump(List.of(answers)));
        }
    }

    /** How many bytes wait in a persistent program's standard input; 0 if the system does not tell. */
    public int unreadInput() {
        InputStream pipe = inputPipe;
        try {
            return pipe == null ? 0 : pipe.available();
        } catch (IOException closed) {
            return 0;
        }
    }

    private void sendAndClose(byte[] json) {
        Runnable send = () -> {
            send(json);
            closeInput();
        };
        if (json.length < PIPE_BYTES) {
            send.run();
        } else {
            reaper.threads().execute(send);
        }
    }

    /** Writes a line of input, without waiting for the program to read it. */
    public void sendLater(byte[] json) {
        reaper.threads().execute(() -> send(json));
    }

    /** Ends the input, without waiting for the program to read what is left of it. */
    public void closeInputLater() {
        reaper.threads().execute(this::closeInput);
    }

    public boolean isAlive() {
        // The handle asks the system, and so knows of a death before the process object does.
        return handle().isPresent();
    }

    public boolean exitsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Whether the program or one of its children, once none of them computes, is blocked in reading its input. */
    public boolean waitsForInput() throws InterruptedException {
        long deadline = System.nanoTime() + SETTLING.toNanos();
        while (true) {
            List<ProcFiles> threads = handle().stream()
                    .flatMap(OrphanProcesses::tree)
                    .flatMap(member -> ProcFiles.of(member).threads())
                    .toList();
            boolean settled = threads.stream().noneMatch(ProcFiles::isRunning);
            boolean waits = threads.stream()
                    .flatMap(thread -> thread.awaitedPipe().stream())
                    .anyMatch(pipe -> orphans.programInput().equals(Optional.of(pipe)));
            if (waits || settled || System.nanoTime() - deadline > 0 || exitsWithin(Duration.ofMillis(10))) {
                return waits;
            }
        }
    }

    public int finish(ProgramWarnings warnings) throws InterruptedException {
        return finish(warnings, () -> "");
    }

    /**
     * Waits for the exit and the last output, ends what the program left running, and returns its status.
     *
     * @param resultSoFar gives equal values for as long as the result stays the same
     */
    public int finish(ProgramWarnings warnings, Supplier<Object> resultSoFar) throws InterruptedException {
        int status = process.waitFor();
        pipes.forEach(OutputPipe::closeOwnEnd);
        if (terminated) {
            // A wrapping shell dies of SIGTERM at once, while its child saves. An interrupt ends this wait.
            drainsWithin(Duration.ofNanos(Long.MAX_VALUE));
        }
        if (!drainsWithin(DRAIN_STEP) && endOrphans(status == 0 ? resultSoFar : () -> "")) {
            warnings.warn(
                    "leftovers",
                    "exited, but left a process that kept its output open, and that was killed. Wait for that process"
                            + " if it prints the result, and otherwise redirect its output.");
        }
        release();
        return status;
    }

    /** Refuses the output of a finished program, if its end may have been lost in a filter. */
    public void requireWholeOutput() {
        if (filterKilled) {
            throw failure("left a process that reads from a pipe and still held its output after "
                    + FILTERING.toSeconds() + " s, so that output may be incomplete; wait for that process, or"
                    + " write the result to $CAMEL_MPI_RESULT");
        }
    }

    /** Refuses whatever the program has answered, if a signal to the whole job may have cut its work short. */
    public void requireNotSignalled() throws InterruptedException {
        if (signalProbe.wasSignalled()) {
            // The same signal normally ends the rank meanwhile, and the host then counts the task as unfinished.
            Thread.sleep(RANK_EXIT.toMillis());
            String what = "was stopped by a signal to the whole job, so its result does not count";
            throw ProgramException.of(words, what, standardError.text(), true);
        }
    }

    /** Sends SIGTERM to the program's process group. Any thread may call it. */
    public void terminate() {
        terminated = true;
        reaper.terminateGroup(process.pid());
    }

    /** Waits until the sinks have had all that a persistent program has printed so far. */
    public void awaitOutput() throws IOException, InterruptedException {
        for (OutputPipe pipe : pipes.subList(0, 2)) {
            pipe.awaitDelivery();
        }
    }

    /** Kills the program, its process group, its descendants, and those that left both but carry its mark. */
    void kill() {
        if (released) {
            return;
        }
        List<ProcessHandle> tree =
                handle().stream().flatMap(OrphanProcesses::tree).toList();
        release();
        // Process.destroy would also close the pipes, and wait for a blocked writer to do so.
        tree.forEach(ProcessHandle::destroyForcibly);
        orphans.killAll();
    }

    /** Kills the program, and gives its last output a moment to reach the logs. */
    public void abandon() {
        kill();
        drained.exceptionally(failure -> null)
                .completeOnTimeout(null, DRAIN_STEP.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    public MpiException failure(String what) {
        return ProgramException.of(words, what, standardError.text(), false);
    }

    public MpiException exitFailure(int status, String when) {
        return ProgramException.ofExit(words, status, when, standardError.text());
    }

    /** Ends what holds the pipes, the filters last, and tells whether anything had to be killed. */
    private boolean endOrphans(Supplier<Object> resultSoFar) throws InterruptedException {
        long exited = System.nanoTime() - DRAIN_STEP.toNanos();
        long resultChanged = exited;
        long filtered = exited;
        Object result = resultSoFar.get();
        String activity = "";
        boolean daemonsEnded = false;
        boolean killed = false;
        while (!drainsWithin(DRAIN_STEP)) {
            long now = System.nanoTime();
            Object earlierResult = result;
            result = resultSoFar.get();
            resultChanged = result.equals(earlierResult) ? resultChanged : now;
            List<ProcessHandle> filters = orphans.filters();
            String earlierActivity = activity;
            activity = OrphanProcesses.activityOf(filters);
            if (!activity.equals(earlierActivity)
                    || filters.stream().map(ProcFiles::of).anyMatch(ProcFiles::hasUnreadInput)) {
                filtered = now;
            }
            boolean changing = now - resultChanged < GRACE.toNanos();
            boolean filtering = !filters.isEmpty() && now - filtered < GRACE.toNanos();
            if (!daemonsEnded && !changing) {
                // A filter sees the end of its input only when the daemons, which share that pipe too, have gone.
                daemonsEnded = true;
                killed = orphans.killDaemons();
                filtered = killed ? now : filtered;
            } else if (!(changing || filtering)
                    || now - exited > GRACE.plus(FILTERING).toNanos()) {
                // Without the name of the program's own input, a daemon that shares it looks like a filter.
                filterKilled = filtering && orphans.programInput().isPresent();
                kill();
                if (!drainsWithin(LAST_OUTPUT)) {
                    pipes.forEach(OutputPipe::discard);
                    drainsWithin(LAST_OUTPUT);
                }
                if (changing) {
                    throw failure("left a process that was still changing the result after " + FILTERING.toSeconds()
                            + " s; wait for that process, or redirect its output");
                }
                return true;
            }
        }
        if (killed) {
            kill();
        }
        return killed;
    }

    /** Empty once it has exited, since another process may then have its id. */
    private Optional<ProcessHandle> handle() {
        return ProcessHandle.of(process.pid()).filter(found -> process.isAlive());
    }

    private void release() {
        if (!released) {
            released = true;
            reaper.killGroup(process);
            pipes.forEach(OutputPipe::closeOwnEnd);
            try (InputStream pipe = inputPipe) {
                inputPipe = null;
            } catch (IOException e) {
                LOG.trace("The input of {} did not close cleanly", words, e);
            }
        }
    }

    /** Opens the program's end of its standard input, to see how much waits there. */
    private void openInputPipe() {
        ProcFiles files = ProcFiles.of(process.pid());
        try {
            if (orphans.programInput().isPresent() && orphans.programInput().equals(files.pipe(0))) {
                inputPipe = new FileInputStream(files.standardInput().toFile());
            }
        } catch (IOException e) {
            LOG.trace("Cannot watch the input of {}", words, e);
        }
    }

    private List<OutputSink> debugLog() {
        return LOG.isDebugEnabled()
                ? List.of(new LineSplitter(
                        PIPE_BYTES, line -> LOG.debug("{}: {}", words.get(0), ControlCharacters.escape(line.text()))))
                : List.of();
    }

    private boolean drainsWithin(Duration time) throws InterruptedException {
        try {
            drained.get(time.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw unhandledOutput(e.getCause());
        }
    }

    private MpiException unhandledOutput(@Nullable Throwable cause) {
        return failure("wrote output that could not be handled: " + cause);
    }

    private void send(byte[] json) {
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        try {
            process.getOutputStream().write(line);
            process.getOutputStream().flush();
        } catch (IOException e) {
            LOG.trace("{} does not read its input", words, e);
        }
    }

    private void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            LOG.trace("{} does not read its input", words, e);
        }
    }
}
