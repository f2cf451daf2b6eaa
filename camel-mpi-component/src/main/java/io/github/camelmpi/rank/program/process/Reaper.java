package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.folder.TemporaryFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees that no program outlives its rank. A killed JVM can clean up nothing, so a small shell, reaper.sh, waits on a
 * pipe from the rank and does it when that pipe closes.
 *
 * <p>Each program leads its own process group, and carries a mark in its environment. The group catches descendants
 * that clear their environment, and the mark those that leave the group.
 */
public final class Reaper implements AutoCloseable {

    private static final List<String> IN_NEW_GROUP = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .limit(1)
            .flatMap(file -> Stream.of(file, "--"))
            .toList();

    private static final Logger LOG = LoggerFactory.getLogger(Reaper.class);

    /** Unique to this rank, so a program that itself runs camel-mpi passes our mark on beside its own. */
    private final String variable =
            "CAMEL_MPI_RUN_" + UUID.randomUUID().toString().replace("-", "");

    private final Set<Long> groups = new HashSet<>();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(work -> Daemons.create("camel-mpi-program", work));
    private @Nullable Process shell;
    private @Nullable TemporaryFolder scratch;
    private @Nullable RandomAccessFile groupList;
    private @Nullable SignalProbe signalProbe;
    private long marks;
    private boolean closed;

    /** Runs the command as the leader of a new process group, whose id is that of the process. */
    static List<String> inNewGroup(List<String> words) {
        return Stream.concat(IN_NEW_GROUP.stream(), words.stream()).toList();
    }

    /** Threads for the programs' pipes. */
    Executor threads() {
        return threads;
    }

    synchronized Path scratch() throws IOException {
        ensureRunning();
        return scratchPath();
    }

    private Path scratchPath() throws IOException {
        Path folder = Objects.requireNonNull(scratch).path();
        // The system's cleaner of temporary files may have removed it from under a rank that was idle for days.
        return Files.isDirectory(folder)
                ? folder
                : Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Marks the environment of a program that is about to start, and returns the mark. */
    synchronized String mark(Map<String, String> environment) throws IOException {
        ensureRunning();
        environment.put(variable, Long.toString(++marks));
        return variable + "=" + marks;
    }

    /** The probe for a program that is about to start. */
    synchronized SignalProbe signalProbe() throws IOException {
        ensureRunning();
        if (signalProbe == null || !signalProbe.isAlive()) {
            signalProbe = new SignalProbe();
        }
        return signalProbe;
    }

    /** Has a process group killed if the rank dies. */
    synchronized void watch(long group) {
        groups.add(group);
        listGroups();
    }

    /** Sends a process group SIGTERM, unless it has been killed. */
    synchronized void terminateGroup(long group) {
        if (groups.contains(group)) {
            tell("TERM " + group);
        }
    }

    /** Kills the group that a process leads, which the JDK cannot do by itself. */
    synchronized void killGroup(Process leader) {
        if (leader instanceof SpawnedProcess spawned) {
            spawned.killGroup();
        } else {
            tell("KILL " + leader.pid());
        }
        groups.remove(leader.pid());
        listGroups();
    }

    @Override
    public synchronized void close() {
        closed = true;
        threads.shutdown();
        try (TemporaryFolder folder = scratch;
                RandomAccessFile list = groupList;
                SignalProbe last = signalProbe) {
            if (shell != null) {
                shell.getOutputStream().close();
                shell.waitFor(2, TimeUnit.SECONDS);
            }
        } catch (IOException e) {
            LOG.debug("The reaper had already gone", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void ensureRunning() throws IOException {
        if (closed) {
            throw new IOException("the rank is stopping");
        }
        if (shell != null && shell.isAlive()) {
            return;
        }
        if (scratch == null) {
            scratch = createScratch();
        }
        String folder = scratchPath().toString();
        try (RandomAccessFile earlier = groupList) {
            groupList = new RandomAccessFile(new File(folder, "groups"), "rw");
            // Takes its room on the disk now, while a full one can still be refused.
            groupList.write('\n');
        } catch (IOException e) {
            throw unusable(scratch.path(), e.toString());
        }
        listGroups();
        ProcessBuilder builder = new ProcessBuilder(
                        inNewGroup(List.of("/bin/sh", "-c", script(), "camel-mpi-reaper", variable, folder)))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        // Without the marks of an outer camel-mpi, whose reaper would otherwise kill this one before its work is done.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        shell = builder.start();
    }

    private void listGroups() {
        StringBuilder line = new StringBuilder();
        groups.forEach(group -> line.append(group).append(' '));
        try {
            if (groupList != null) {
                groupList.seek(0);
                groupList.write(line.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
            }
        } catch (IOException e) {
            LOG.debug("The reaper will know the programs only by their marks", e);
        }
    }

    private static TemporaryFolder createScratch() {
        Path parent = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            return TemporaryFolder.create(parent, "camel-mpi-scratch-");
        } catch (IOException e) {
            throw unusable(parent, e.toString());
        }
    }

    static MpiException unusable(Path temporaryFolder, String cause) {
        return new MpiException("programs need a temporary folder, and " + temporaryFolder + " cannot be written ("
                + cause + "); make room there, or name another with -Djava.io.tmpdir in jvmOptions");
    }

    private static String script() throws IOException {
        try (InputStream in = Objects.requireNonNull(Reaper.class.getResourceAsStream("reaper.sh"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("(?m)^\\s*#.*\n", "");
        }
    }

    private void tell(String line) {
        try {
            if (shell != null) {
                shell.getOutputStream().write((line + "\n").getBytes(StandardCharsets.US_ASCII));
                shell.getOutputStream().flush();
            }
        } catch (IOException e) {
            LOG.debug("The reaper has gone; the next program starts another", e);
        }
    }
}
