package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A command that runs in a folder as a user's would, with its output in files there. */
final class Invocation implements AutoCloseable {

    static final Path CHECKOUT = Path.of(System.getProperty("camelmpi.checkout"));
    static final String SCRIPT = CHECKOUT.resolve("bin/camel-mpi").toString();

    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Process process;
    private final Path out;
    private final Path err;

    Invocation(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        out = Files.createTempFile(folder, "stdout", "");
        err = Files.createTempFile(folder, "stderr", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Starts {@code bin/camel-mpi}. */
    static Invocation start(Path folder, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(SCRIPT));
        command.addAll(List.of(arguments));
        return new Invocation(folder, Map.of(), command);
    }

    /** Starts a line of bash, in which {@code $CLI} is {@code bin/camel-mpi}. */
    static Invocation shell(Path folder, String script) throws IOException {
        return new Invocation(folder, Map.of("CLI", SCRIPT), List.of("bash", "-c", script));
    }

    Invocation type(String input) throws IOException {
        process.getOutputStream().write(input.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Ends the input, waits for the exit, and checks its status. */
    Invocation exitsWith(int status) throws IOException, InterruptedException {
        process.getOutputStream().close();
        return exitsUnaskedWith(status);
    }

    /** As {@link #exitsWith}, with the input left open. */
    Invocation exitsUnaskedWith(int status) throws InterruptedException {
        try {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as(this::toString)
                    .isTrue();
            assertThat(process.exitValue()).as(this::toString).isEqualTo(status);
            return this;
        } finally {
            close();
        }
    }

    void awaitUntil(BooleanSupplier condition) {
        await().atMost(PATIENCE).until(() -> condition.getAsBoolean() || !process.isAlive());
        assertThat(condition.getAsBoolean()).as(this::toString).isTrue();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    String out() {
        return read(out);
    }

    String err() {
        return read(err);
    }

    /** The file's text, or none if there is no file yet. */
    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            return "";
        }
    }

    static void assertAllEnd(List<ProcessHandle> processes) {
        assertThat(processes).isNotEmpty();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(processes).noneMatch(Invocation::isRunning));
    }

    /** A zombie counts as ended: in a container nobody may ever collect it. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive()
                && !read(Path.of("/proc", Long.toString(process.pid()), "stat")).contains(") Z ");
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroy();
            descendants.forEach(ProcessHandle::destroy);
            // It writes its last files as it stops, and the test's folder is about to be removed.
            process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
        }
    }

    @Override
    public String toString() {
        return "standard output:\n" + out() + "standard error:\n" + err();
    }
}
