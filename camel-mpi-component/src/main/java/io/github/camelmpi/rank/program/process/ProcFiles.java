package io.github.camelmpi.rank.program.process;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux tells of a process, in its folder under /proc. One that has gone, or is not ours, tells nothing. */
record ProcFiles(Path folder) {

    private static final int FILE_TYPE = 0xF000;
    private static final int PIPE = 0x1000;

    static ProcFiles of(ProcessHandle process) {
        return of(process.pid());
    }

    static ProcFiles of(long pid) {
        return new ProcFiles(Path.of("/proc", Long.toString(pid)));
    }

    String read(String name) {
        try {
            return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrNotOurs) {
            return "";
        }
    }

    Path standardInput() {
        return folder.resolve("fd/0");
    }

    /** The name of the pipe behind a file descriptor, if it is one. */
    Optional<Path> pipe(int descriptor) {
        Path link = folder.resolve("fd/" + descriptor);
        try {
            boolean pipe = ((Integer) Files.getAttribute(link, "unix:mode") & FILE_TYPE) == PIPE;
            return pipe ? nameOf(descriptor) : Optional.empty();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    Optional<Path> nameOf(int descriptor) {
        try {
            return Optional.of(Files.readSymbolicLink(folder.resolve("fd/" + descriptor)));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** For a standard input that is a pipe. Opening a named one only for reading would wait for a writer. */
    boolean hasUnreadInput() {
        try (RandomAccessFile pipe = new RandomAccessFile(standardInput().toFile(), "rw")) {
            return new FileInputStream(pipe.getFD()).available() > 0;
        } catch (IOException gone) {
            return false;
        }
    }

    Stream<ProcFiles> threads() {
        return Stream.ofNullable(folder.resolve("task").toFile().listFiles())
                .flatMap(Stream::of)
                .map(thread -> new ProcFiles(thread.toPath()));
    }

    boolean isRunning() {
        return read("syscall").startsWith("running");
    }

    /** The pipe that this thread is blocked in reading. */
    Optional<Path> awaitedPipe() {
        // The call's number, and then its arguments.
        String[] call = read("syscall").split(" ");
        boolean reads = call.length > 1 && call[1].length() < 8 && read("wchan").matches(".*pipe_(read|wait).*");
        return reads ? pipe(Integer.decode(call[1])) : Optional.empty();
    }
}
