package io.github.camelmpi.support.folder;

import io.github.camelmpi.support.machine.Machine;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The process that holds a {@link Lease}, told from every other on any machine.
 *
 * @param boot the kernel's id of this boot, as host names and process ids are reused
 * @param started when the process started, in the kernel's ticks since boot
 */
record ProcessIdentity(String host, String boot, String pid, String started) {

    private static final String UNKNOWN = "?";
    private static final int FIELDS = 4;

    /** Among the fields of {@code /proc/PID/stat} that follow the command's name. */
    private static final int STATE = 0;

    private static final int START_TIME = 19;

    static final ProcessIdentity THIS_PROCESS = thisProcess();

    private static ProcessIdentity thisProcess() {
        String pid = Long.toString(ProcessHandle.current().pid());
        String boot = proc("sys/kernel/random/boot_id").orElse(UNKNOWN);
        return new ProcessIdentity(Machine.name(), boot, pid, startOf(pid).orElse(UNKNOWN));
    }

    /** Reads what {@link #lines} wrote, and ignores further lines. */
    static Optional<ProcessIdentity> parse(String text) {
        String[] lines = text.split("\n");
        return lines.length > FIELDS && lines[2].matches("\\d+")
                ? Optional.of(new ProcessIdentity(lines[0], lines[1], lines[2], lines[3]))
                : Optional.empty();
    }

    String lines() {
        return String.join("\n", host, boot, pid, started) + "\n";
    }

    /** Whether this machine's process table can tell if it lives. */
    boolean isLocal() {
        return host.equals(THIS_PROCESS.host) && boot.equals(THIS_PROCESS.boot) && !started.equals(UNKNOWN);
    }

    /** False for a process on another machine, of which nothing is known. */
    boolean hasEnded() {
        return isLocal() && !startOf(pid).orElse(UNKNOWN).equals(started);
    }

    @Override
    public String toString() {
        return "process " + pid + " on " + host;
    }

    /** {@link ProcessHandle} takes a zombie for alive, and its start times move when the clock is set. */
    private static Optional<String> startOf(String pid) {
        return proc(pid + "/stat")
                .map(stat -> stat.substring(stat.lastIndexOf(')') + 1).strip().split(" "))
                .filter(fields -> fields.length > START_TIME && !fields[STATE].equals("Z"))
                .map(fields -> fields[START_TIME]);
    }

    private static Optional<String> proc(String name) {
        return read(Path.of("/proc", name)).map(String::strip);
    }

    /** A small file's text, if it can be read. {@link Files} would fail on an interrupted thread. */
    static Optional<String> read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
