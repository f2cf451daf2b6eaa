package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The processes that a program left running. One that reads from a pipe, other than the program's own input, is a
 * filter: it may still hold the program's last output, and it ends by itself once its writers have gone.
 *
 * @param mark the entry that the {@link Reaper} put in their environment
 * @param programInput what {@link #inputOf} said of the program, if that lived long enough to be asked
 */
record OrphanProcesses(String mark, Optional<Path> programInput) {

    private static final int MAX_ROUNDS = 10;
    private static final int FILE_TYPE = 0xF000;
    private static final int PIPE = 0x1000;

    /** The name of the pipe that is a process's standard input, if it is one. */
    static Optional<Path> inputOf(ProcessHandle process) {
        Path input = standardInput(process);
        try {
            boolean pipe = ((Integer) Files.getAttribute(input, "unix:mode") & FILE_TYPE) == PIPE;
            return pipe ? Optional.of(Files.readSymbolicLink(input)) : Optional.empty();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    static Path standardInput(ProcessHandle process) {
        return Path.of("/proc", Long.toString(process.pid()), "fd", "0");
    }

    /** Kills all but the filters and their children, and tells whether there was any such process. */
    boolean killDaemons() {
        List<ProcessHandle> all = marked();
        List<ProcessHandle> spared = all.stream()
                .filter(this::isFilter)
                .flatMap(filter -> Stream.concat(Stream.of(filter), filter.descendants()))
                .toList();
        List<ProcessHandle> daemons =
                all.stream().filter(process -> !spared.contains(process)).toList();
        daemons.forEach(ProcessHandle::destroyForcibly);
        return !daemons.isEmpty();
    }

    boolean hasFilters() {
        return marked().stream().anyMatch(this::isFilter);
    }

    /** Kills them all, again and again while they start others. */
    void killAll() {
        Set<ProcessHandle> killed = new HashSet<>();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<ProcessHandle> found = marked().stream()
                    .filter(process -> !killed.contains(process))
                    .toList();
            if (found.isEmpty()) {
                return;
            }
            found.forEach(ProcessHandle::destroyForcibly);
            killed.addAll(found);
        }
    }

    private List<ProcessHandle> marked() {
        return ProcessHandle.allProcesses().filter(this::isMarked).toList();
    }

    private boolean isMarked(ProcessHandle process) {
        try {
            byte[] environment = Files.readAllBytes(Path.of("/proc", Long.toString(process.pid()), "environ"));
            return new String(environment, StandardCharsets.ISO_8859_1).contains(mark + '\0');
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }

    private boolean isFilter(ProcessHandle process) {
        Optional<Path> input = inputOf(process);
        return input.isPresent() && !input.equals(programInput);
    }
}
