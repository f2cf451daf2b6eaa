package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The pipes of the programs that the JDK starts. It closes its own pipes when the program exits, which would cut off
 * a filter such as {@code tee} that is still writing. These stay open until their last writer has gone, and are then
 * used again, because making one takes a process.
 */
final class NamedPipes {

    private final Reaper reaper;
    private final Queue<Path> idle = new ConcurrentLinkedQueue<>();
    private long made;

    NamedPipes(Reaper reaper) {
        this.reaper = reaper;
    }

    OutputPipe open() throws IOException, InterruptedException {
        Path used = idle.poll();
        Path path = used != null && Files.exists(used) ? used : make();
        return new OutputPipe(path, reaper.threads(), () -> idle.add(path));
    }

    /** A pipe whose name the program is told. Its daemons could open that again, so it serves only once. */
    OutputPipe openOnce() throws IOException, InterruptedException {
        Path path = make();
        return new OutputPipe(path, reaper.threads(), () -> path.toFile().delete());
    }

    private Path make() throws IOException, InterruptedException {
        Path folder = reaper.scratch();
        Path path = folder.resolve("pipe-" + ++made);
        Process mkfifo = new ProcessBuilder("/bin/sh", "-c", "PATH=/usr/bin:/bin:$PATH mkfifo \"$0\"", path.toString())
                .redirectErrorStream(true)
                .start();
        String complaint = new String(mkfifo.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (mkfifo.waitFor() != 0) {
            throw Reaper.unusable(folder, complaint.strip());
        }
        return path;
    }
}
