package io.github.camelmpi.support.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A second JVM that holds a folder until it is killed or closed. */
record OtherProcess(Process process, Path folder) implements AutoCloseable {

    static OtherProcess locking(Path folder) throws IOException {
        return start(folder.toString());
    }

    static OtherProcess withTemporaryFolder(Path parent, String prefix) throws IOException {
        return start(parent.toString(), prefix);
    }

    private static OtherProcess start(String... arguments) throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName());
        java.command().addAll(List.of(arguments));
        Process process = java.start();
        return new OtherProcess(process, Path.of(process.inputReader().readLine()));
    }

    /** Leaves a lease as a process on another machine does. */
    static Path leaseFromElsewhere(Path file) throws IOException {
        return Files.writeString(file, new ProcessIdentity("node7", "its-boot", "4242", "1").lines() + "1\n");
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        if (arguments.length == 1) {
            FolderLock lock = FolderLock.tryAcquire(folder).orElseThrow();
            System.out.println(folder);
            System.in.read();
            lock.close();
        } else {
            try (TemporaryFolder temporary = TemporaryFolder.create(folder, arguments[1])) {
                System.out.println(temporary.path());
                System.in.read();
            }
        }
    }
}
