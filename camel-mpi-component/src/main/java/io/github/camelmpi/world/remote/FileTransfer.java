package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.SymbolicLinks;
import io.github.camelmpi.support.folder.TemporaryFolder;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The cluster's files, through the agent. Large ones go in chunks, so a dropped connection costs one chunk. */
public class FileTransfer {

    private static final int CHUNK_BYTES = 2 << 20;
    private static final Duration RETRY = Duration.ofSeconds(30);

    private final ClusterConnection cluster;

    protected FileTransfer(RemoteCluster remote) {
        cluster = remote.connection();
    }

    public Path directory() {
        return patiently(cluster::places).directory();
    }

    public Path temporaryPath() {
        return patiently(cluster::places).folder().path().resolve("temporary-" + UUID.randomUUID());
    }

    public Path resolveLinks(Path remote) {
        String resolved = text(call("follow " + remote, "realpath", "-mz", "--", remote));
        return Path.of(resolved.substring(0, resolved.length() - 1));
    }

    public List<String> list(Path folder) {
        return Stream.of(text(call("list " + folder, "list_folder", folder)).split("\0"))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public void delete(Path remote) {
        call("remove " + remote, "rm", "-rf", "--", remote);
    }

    public String run(String script) {
        return text(call("run a script", "run_after_prologue", script));
    }

    public void upload(Path local, Path remote) {
        try (Stream<Path> all = Files.walk(local)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                uploadFile(file, remote.resolve(local.relativize(file)));
            }
        } catch (IOException e) {
            throw new MpiException("cannot send " + local + " to the cluster: " + FileErrors.reason(e), e);
        }
    }

    public void fetch(Path remote, Path local) {
        String what = "fetch " + remote;
        String version = text(call(what, "stat", "-L", "-c", "%s %i %y %F", "--", remote));
        if (!version.contains("regular")) {
            throw new InvalidInputException("cannot " + what + ": it is not a file");
        }
        long size = Long.parseLong(version.substring(0, version.indexOf(' ')));
        Path target = SymbolicLinks.resolved(local.toAbsolutePath());
        try (TemporaryFolder folder =
                TemporaryFolder.create(Files.createDirectories(target.resolveSibling("")), ".camel-mpi-fetch-")) {
            Path partial = folder.path().resolve("partial");
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                for (long offset = 0; offset < size; offset += CHUNK_BYTES) {
                    out.write(call(what, "read_chunk", remote, offset, CHUNK_BYTES));
                }
                out.getFD().sync();
            }
            if (Files.size(partial) != size
                    || !version.equals(text(call(what, "stat", "-L", "-c", "%s %i %y %F", "--", remote)))) {
                throw new MpiException("cannot " + what + ": it changed meanwhile");
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new MpiException("cannot " + what + " to " + local + ": " + FileErrors.reason(e), e);
        }
    }

    private void uploadFile(Path local, Path remote) throws IOException {
        String what = "write " + remote;
        Path partial = remote.resolveSibling("." + remote.getFileName() + ".camel-mpi-partial");
        long offset = 0;
        try (InputStream in = Files.newInputStream(local)) {
            byte[] chunk;
            do {
                chunk = in.readNBytes(CHUNK_BYTES);
                call(what, chunk, "write_chunk", partial, offset);
                offset += chunk.length;
            } while (chunk.length == CHUNK_BYTES);
        }
        call(what, "publish", partial, remote, offset);
    }

    private byte[] call(String what, String function, Object... arguments) {
        return call(what, new byte[0], function, arguments);
    }

    private byte[] call(String what, byte[] input, String function, Object... arguments) {
        AgentMessage.Reply reply = patiently(() -> cluster.run(cluster.script().call(function, arguments), input));
        if (reply.status() != 0) {
            throw new MpiException("cannot " + what + " on the cluster: " + ControlCharacters.escape(reply.errors()));
        }
        return reply.output();
    }

    /** With {@code whenUnavailable=wait}, a login node that cannot be reached is waited for, as ranks are. */
    private <T> T patiently(Supplier<T> call) {
        while (true) {
            try {
                return call.get();
            } catch (WorldUnavailableException e) {
                if (!cluster.settings().patient() || cluster.isClosed()) {
                    throw e;
                }
                ClusterLog.LOG.warn(
                        "Waiting for the cluster's files; the next try is in {}: {}",
                        Durations.format(RETRY),
                        e.getMessage());
                pause();
            }
        }
    }

    private void pause() {
        try {
            for (long second = 0; second < RETRY.toSeconds() && !cluster.isClosed(); second++) {
                Thread.sleep(1000);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MpiException("interrupted while waiting for the cluster", e);
        }
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
