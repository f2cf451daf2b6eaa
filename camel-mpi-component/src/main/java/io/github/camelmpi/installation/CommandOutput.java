package io.github.camelmpi.installation;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.concurrent.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks a program about itself. */
public final class CommandOutput {

    private static final int DEADLINE_SECONDS = 60;
    private static final int MAX_BYTES = 1 << 16;

    private CommandOutput() {}

    /** What the program prints on either stream, whatever its exit status. */
    public static String ask(Map<String, String> environment, Path program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        String asked = String.join(" ", command);
        try {
            return answer(builder.start());
        } catch (TimeoutException e) {
            throw new WorldUnavailableException(asked + " did not answer in " + DEADLINE_SECONDS + " s", e);
        } catch (IOException | ExecutionException e) {
            throw new WorldUnavailableException("cannot run " + asked + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WorldUnavailableException("interrupted while running " + asked, e);
        }
    }

    private static String answer(Process process)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        try {
            process.getOutputStream().close();
            InputStream output = process.getInputStream();
            FutureTask<byte[]> reading = new FutureTask<>(() -> output.readNBytes(MAX_BYTES));
            Daemons.start("camel-mpi-probe", reading);
            return new String(reading.get(DEADLINE_SECONDS, TimeUnit.SECONDS), StandardCharsets.UTF_8).strip();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }
}
