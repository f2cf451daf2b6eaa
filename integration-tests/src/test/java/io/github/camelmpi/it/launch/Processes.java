package io.github.camelmpi.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at, and signals, processes that a test started. */
final class Processes {

    private Processes() {}

    /** Whether it still runs; an orphan that nobody has reaped does not. */
    static boolean runs(ProcessHandle process) {
        try {
            return process.isAlive()
                    && !Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
                            .contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }

    static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** The ranks that have said in this log that they are waiting. */
    static List<ProcessHandle> waitingIn(String log) {
        return Pattern.compile("waiting as (\\d+)\\R")
                .matcher(log)
                .results()
                .flatMap(said -> ProcessHandle.of(Long.parseLong(said.group(1))).stream())
                .toList();
    }

    /** The launch folders of the host with this process id. */
    static List<Path> foldersOf(long host) throws IOException {
        List<Path> found = new ArrayList<>();
        for (String parent : List.of(System.getProperty("java.io.tmpdir"), "/dev/shm")) {
            try (Stream<Path> files = Files.list(Path.of(parent))) {
                files.filter(file ->
                                file.getFileName().toString().startsWith("camel-mpi-launch-") && isHeldBy(file, host))
                        .forEach(found::add);
            }
        }
        return found;
    }

    private static boolean isHeldBy(Path folder, long process) {
        try {
            return Files.readAllLines(folder.resolve("owner.lease")).indexOf(Long.toString(process)) == 2;
        } catch (IOException removed) {
            return false;
        }
    }
}
