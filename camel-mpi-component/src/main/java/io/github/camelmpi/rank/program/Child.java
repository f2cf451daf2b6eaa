package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.ControlCharacters;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running program and all that it starts. Other threads serve its pipes, so it never blocks on them, and the task's
 * thread only waits, where an interrupt reaches it.
 */
final class Child {

    /** Takes one output stream, on that stream's thread. */
    interface Sink {
        void accept(byte[] bytes, int length) throws IOException;

        default void end() throws IOException {}
    }

    private static final Logger LOG = LoggerFactory.getLogger(Child.class);

    /** An empty pipe takes this much without blocking. */
    private static final int PIPE_BYTES = 4096;

    private static final Duration LINGER = Duration.ofMillis(500);

    /** How long any process may go on writing after the program has exited. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** How much longer a filter of the program's output may take. */
    private static final Duration FILTERING = Duration.ofSeconds(60);

    private static final Duration LAST_OUTPUT = Duration.ofSeconds(30);
    private static final Duration RANK_EXIT = Duration.ofSeconds(2);

    private final List<String> words;
    private final Reaper reaper;
    private final String mark;
    private final Witness witness;
    private final Process process;
    private final Tail standardError = new Tail();
    private final Executor threads;
    private final Leftovers leftovers;

    /** Standard output, standard error, and the answer pipe if there is one. */
    private final List<NamedPipes.Pipe> pipes;

    private CompletableFuture<?> drained = CompletableFuture.completedFuture(null);
    private volatile @Nullable InputStream inputPipe;
    private boolean released;
    private boolean filterKilled;

    Child(List<String> words, ProcessBuilder builder, List<NamedPipes.Pipe> pipes, Reaper reaper) throws IOException {
        this.words = words;
        this.pipes = pipes;
        this.reaper = reaper;
        threads = reaper.threads();
        mark = reaper.mark(builder.environment());
        witness = reaper.witness();
        process = builder.redirectOutput(pipes.get(0).path().toFile())
                .redirectError(pipes.get(1).path().toFile())
                .start();
        leftovers = new Leftovers(reaper, mark, Leftovers.inputOf(process.toHandle()));
        reaper.watch(process.pid());
        pipes.subList(0, 2).forEach(NamedPipes.Pipe::closeOwnEnd);
    }

    /** Starts to read both streams to their ends. */
    void read(List<Sink> output, List<Sink> error) {
        List<Sink> errorSinks = new ArrayList<>(error);
        errorSinks.add(0, standardError);
        errorSinks.addAll(debugLog());
        drained =
                CompletableFuture.allOf(pipes.get(0).pump(output), pipes.get(1).pump(errorSinks));
    }

    /** Starts to read a persistent program, whose answers are in its answer pipe or else its standard output. */
    void readAnswers(Sink answers) {
        openInputPipe();
        if (pipes.size() == 2) {
            read(List.of(answers), List.of());
        } else {
            read(debugLog(), List.of());
            drained = CompletableFuture.allOf(drained, pipes.get(2).pump(List.of(answers)));
        }
    }

    /** How many bytes wait in a persistent program's standard input; 0 if the system does not tell. */
    int unreadInput() {
        InputStream pipe = inputPipe;
        try {
            return pipe == null ? 0 : pipe.available();
        } catch (IOException closed) {
            return 0;
        }
    }

    /** Writes the program's only line of input. */
    void sendAndClose(byte[] json) {
        Runnable send = () -> {
            send(json);
            closeInput();
        };
        if (json.length < PIPE_BYTES) {
            send.run();
        } else {
            threads.execute(send);
        }
    }

    /** Writes a line of input, without waiting for the program to read it. */
    void sendLater(byte[] json) {
        threads.execute(() -> send(json));
    }

    /** Ends the input, without waiting for the program to read what is left of it. */
    void closeInputLater() {
        threads.execute(this::closeInput);
    }

    boolean isAlive() {
        // The handle asks the system, and so knows of a death before the process object does.
        return process.toHandle().isAlive();
    }

    boolean exitsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Waits for the exit and the last output, ends what the program left running, and returns its status. */
    int finish(Notices notices) throws InterruptedException {
        int status = process.waitFor();
        pipes.forEach(NamedPipes.Pipe::closeOwnEnd);
        if (!drainsWithin(GRACE) && endLeftovers()) {
            notices.warn(
                    "leftovers",
                    "exited, but left a process that kept its output open, and that was killed. Wait for that process"
                            + " if it prints the result, and otherwise redirect its output.");
        }
        release();
        return status;
    }

    /** Refuses the output of a finished program, if its end may have been lost in a filter. */
    void requireWholeOutput() {
        if (filterKilled) {
            throw failure("left a process that reads from a pipe and still held its output after "
                    + FILTERING.toSeconds() + " s, so that output may be incomplete; wait for that process, or"
                    + " write the result to $CAMEL_MPI_RESULT");
        }
    }

    /** Refuses whatever the program has answered, if a signal to the whole job may have cut its work short. */
    void requireUndisturbed() throws InterruptedException {
        if (witness.wasSignalled()) {
            // The same signal normally ends the rank meanwhile, and the host then counts the task as unfinished.
            Thread.sleep(RANK_EXIT.toMillis());
            throw ProgramException.of(
                    words,
                    "was stopped by a signal to the whole job, so its result does not count",
                    standardError.text(),
                    true);
        }
    }

    /** Kills the program, its process group, its descendants, and those that left both but carry its mark. */
    void kill() {
        if (released) {
            return;
        }
        List<ProcessHandle> descendants = process.descendants().toList();
        release();
        // Process.destroy would also close the pipes, and wait for a blocked writer to do so.
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        reaper.killMarked(mark);
    }

    /** Kills the program, and gives its last output a moment to reach the logs. */
    void abandon() {
        kill();
        drained.exceptionally(failure -> null)
                .completeOnTimeout(null, LINGER.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    MpiException failure(String what) {
        return ProgramException.of(words, what, standardError.text(), false);
    }

    MpiException exitFailure(int status, String when) {
        return ProgramException.ofExit(words, status, when, standardError.text());
    }

    /** Ends what holds the pipes, the filters last, and tells whether anything had to be killed. */
    private boolean endLeftovers() throws InterruptedException {
        // A filter sees the end of its input only when the daemons, which share that pipe too, have gone.
        boolean killed = leftovers.killDaemons();
        long deadline = System.nanoTime() + FILTERING.toNanos();
        while (!drainsWithin(LINGER)) {
            boolean filtering = leftovers.hasFilters();
            if (!filtering || System.nanoTime() - deadline > 0) {
                // Without the name of the program's own input, a daemon that shares it looks like a filter.
                filterKilled = filtering && leftovers.programInput().isPresent();
                kill();
                if (!drainsWithin(LAST_OUTPUT)) {
                    pipes.forEach(NamedPipes.Pipe::discard);
                    drainsWithin(LAST_OUTPUT);
                }
                return true;
            }
        }
        if (killed) {
            kill();
        }
        return killed;
    }

    private void release() {
        if (!released) {
            released = true;
            reaper.killGroup(process.pid());
            pipes.forEach(NamedPipes.Pipe::closeOwnEnd);
            try (InputStream pipe = inputPipe) {
                inputPipe = null;
            } catch (IOException e) {
                LOG.trace("The input of {} did not close cleanly", words, e);
            }
        }
    }

    /** Opens the program's end of its standard input, to see how much waits there. */
    private void openInputPipe() {
        try {
            if (leftovers.programInput().isPresent()
                    && leftovers.programInput().equals(Leftovers.inputOf(process.toHandle()))) {
                inputPipe = new FileInputStream(
                        Leftovers.standardInput(process.toHandle()).toFile());
            }
        } catch (IOException e) {
            LOG.trace("Cannot watch the input of {}", words, e);
        }
    }

    private List<Sink> debugLog() {
        return LOG.isDebugEnabled()
                ? List.of(new Lines(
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
            throw failure("wrote output that could not be handled: " + e.getCause());
        }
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
