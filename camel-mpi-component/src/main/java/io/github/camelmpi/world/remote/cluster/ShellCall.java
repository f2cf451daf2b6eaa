package io.github.camelmpi.world.remote.cluster;

import io.github.camelmpi.world.remote.protocol.AgentMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Runs one of the host's scripts in bash. */
final class ShellCall {

    private static final int MOST_OUTPUT_BYTES = 32 << 20;
    private static final int MOST_ERROR_BYTES = 16 << 10;

    /** Slurm's commands give up on a dead controller well before this. */
    private static final int DEADLINE_MINUTES = 10;

    private ShellCall() {}

    /** A script that cannot be run, or does not end, gets the status -1. */
    static AgentMessage.Reply run(AgentMessage.Run call, ExecutorService threads) {
        try {
            Process bash = new ProcessBuilder("bash", "-c", call.script()).start();
            try {
                Future<byte[]> output =
                        threads.submit(() -> bash.getInputStream().readNBytes(MOST_OUTPUT_BYTES));
                Future<byte[]> errors = threads.submit(() -> head(bash.getErrorStream()));
                threads.execute(() -> feed(bash, call.input()));
                byte[] printed = output.get(DEADLINE_MINUTES, TimeUnit.MINUTES);
                String said = new String(errors.get(1, TimeUnit.MINUTES), StandardCharsets.UTF_8).strip();
                return new AgentMessage.Reply(call.id(), bash.waitFor(), printed, said);
            } finally {
                bash.destroyForcibly();
            }
        } catch (IOException | ExecutionException | TimeoutException | InterruptedException e) {
            return new AgentMessage.Reply(call.id(), -1, new byte[0], "a command on the login node failed: " + e);
        }
    }

    private static byte[] head(InputStream stream) throws IOException {
        byte[] head = stream.readNBytes(MOST_ERROR_BYTES);
        stream.transferTo(OutputStream.nullOutputStream());
        return head;
    }

    private static void feed(Process bash, byte[] input) {
        try (OutputStream in = bash.getOutputStream()) {
            in.write(input);
        } catch (IOException e) {
            // Its status says why it did not read on.
            LoggerFactory.getLogger(ShellCall.class).debug("A script left its input unread", e);
        }
    }
}
