package io.github.camelmpi.rank.program.process;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The processes that a program left running. One that reads from a pipe, other than the program's own input, may be a
 * filter: it may still hold the program's last output, and it ends by itself once its writers have gone.
 *
 * @param mark the entry that the {@link Reaper} put in their environment
 * @param programInput the pipe that is the program's standard input, if the program lived long enough to be asked
 */
record OrphanProcesses(String mark, Optional<Path> programInput) {

    private static final int MAX_ROUNDS = 10;

    /** Kills all but the filters and their children, and tells whether there was any such process. */
    boolean killDaemons() {
        List<ProcessHandle> all = marked();
        List<ProcessHandle> spared = all.stream()
                .filter(this::isFilter)
                .flatMap(OrphanProcesses::tree)
                .toList();
        List<ProcessHandle> daemons =
                all.stream().filter(process -> !spared.contains(process)).toList();
        daemons.forEach(ProcessHandle::destroyForcibly);
        return !daemons.isEmpty();
    }

    List<ProcessHandle> filters() {
        return marked().stream().filter(this::isFilter).toList();
    }

    /** Text that changes whenever one of the processes or their children starts, computes, reads or writes. */
    static String activityOf(List<ProcessHandle> processes) {
        return processes.stream()
                .flatMap(OrphanProcesses::tree)
                .map(it -> it + " " + it.info().totalCpuDuration()
                        + ProcFiles.of(it).read("io"))
                .collect(Collectors.joining());
    }

    static Stream<ProcessHandle> tree(ProcessHandle root) {
        return Stream.concat(Stream.of(root), root.descendants());
    }

    /** Kills them all, again and again while they start others. */
    void killAll() {
        Set<ProcessHandle> killed = new HashSet<>();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<ProcessHandle> found = marked().stream().filter(killed::add).toList();
            if (found.isEmpty()) {
                return;
            }
            found.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private List<ProcessHandle> marked() {
        return ProcessHandle.allProcesses()
                .filter(process -> ProcFiles.of(process).read("environ").contains(mark + '\0'))
                .toList();
    }

    private boolean isFilter(ProcessHandle process) {
        Optional<Path> input = ProcFiles.of(process).pipe(0);
        return input.isPresent() && !input.equals(programInput);
    }
}
