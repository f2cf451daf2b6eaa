package io.github.camelmpi.rank.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(30);
    private static final Duration RANK_EXIT = Duration.ofSeconds(2);

    private final List<String> words;
    private final Reaper reaper;
    private final String mark;
    private final Witness witness;
    private final Process process;
    private final Tail standardError = new Tail();
    private final Executor threads;
    private CompletableFuture<?> drained = CompletableFuture.completedFuture(null);
    private boolean released;

    Child(List<String> words, ProcessBuilder builder, Reaper reaper) throws IOException {
        this.words = words;
        this.reaper = reaper;
        threads = reaper.threads();
        mark = reaper.mark(builder.environment());
        witness = reaper.witness();
        process = builder.start();
        reaper.watch(process.pid());
    }

    /** Starts to read both streams to their ends. */
    void read(List<Sink> output, List<Sink> error) {
        List<Sink> errorSinks = new ArrayList<>(error);
        errorSinks.add(0, standardError);
        if (LOG.isDebugEnabled()) {
            errorSinks.add(new Lines(PIPE_BYTES, line -> LOG.debug("{}: {}", words.get(0), line.text())));
        }
        drained = CompletableFuture.allOf(
                pump(process.getInputStream(), output), pump(process.getErrorStream(), errorSinks));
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
    int finish() throws InterruptedException {
        int status = process.waitFor();
        if (!drainsWithin(LINGER)) {
            // Something that it started still holds a pipe.
            kill();
            drainsWithin(LAST_OUTPUT);
        }
        release();
        return status;
    }

    /** Refuses whatever the program has answered, if a signal to the whole job may have cut its work short. */
    void requireUndisturbed() throws InterruptedException {
        if (witness.wasSignalled()) {
            // The same signal normally ends the rank meanwhile, and the host then counts the task as unfinished.
            Thread.sleep(RANK_EXIT.toMillis());
            throw failure("was stopped by a signal to the whole job, so its result does not count");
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

    ProgramException failure(String what) {
        return new ProgramException(words, what, standardError.text());
    }

    private void release() {
        if (!released) {
            released = true;
            reaper.killGroup(process.pid());
        }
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

    private CompletableFuture<?> pump(InputStream in, List<Sink> sinks) {
        CompletableFuture<?> done = new CompletableFuture<>();
        threads.execute(() -> {
            try (in) {
                try {
                    copy(in, sinks);
                } finally {
                    in.transferTo(OutputStream.nullOutputStream());
                }
                done.complete(null);
            } catch (IOException | RuntimeException | VirtualMachineError e) {
                done.completeExceptionally(e);
            }
        });
        return done;
    }

    private static void copy(InputStream in, List<Sink> sinks) throws IOException {
        byte[] buffer = new byte[16384];
        try {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                for (Sink sink : sinks) {
                    sink.accept(buffer, length);
                }
            }
        } finally {
            for (Sink sink : sinks) {
                sink.end();
            }
        }
    }
}
