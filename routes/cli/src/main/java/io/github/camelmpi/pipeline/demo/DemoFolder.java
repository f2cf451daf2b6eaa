package io.github.camelmpi.pipeline.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.support.folder.FolderLock;
import io.github.camelmpi.sweep.report.ReportFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The demo's output folder, held by one run at a time. A stamp in it tells which circuit its trials were scored on. */
record DemoFolder(Path folder, FolderLock lock) implements Closeable {

    private static final String STAMP = ".demo";

    /** The sweep locks the folder itself, but only while it runs. */
    private static final String LOCKED = ".demo-lock";

    static DemoFolder open(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException(folder + " is a file; give --out a folder");
        }
        boolean holdsSweep =
                Files.exists(folder.resolve(Journal.FILE)) || Files.exists(folder.resolve(ReportFiles.TRIALS));
        if (holdsSweep && !Files.exists(folder.resolve(STAMP))) {
            throw new InvalidInputException(folder + " holds a sweep that is not the demo's; give another --out");
        }
        try {
            return FolderLock.tryAcquire(Files.createDirectories(folder.resolve(LOCKED)))
                    .map(lock -> new DemoFolder(folder, lock))
                    .orElseThrow(() ->
                            new InvalidInputException("another demo is running in " + folder + "; give another --out"));
        } catch (IOException e) {
            throw new InvalidInputException("cannot write to " + folder + ": " + e, e);
        }
    }

    /** Keeps earlier trials only if they were scored on these very cells. Returns whether it discarded any. */
    boolean prepareFor(CircuitSummary circuit) throws IOException {
        byte[] wanted = ("format 1, circuit " + Long.toHexString(circuit.fingerprint()) + "\n").getBytes(US_ASCII);
        Path stamp = folder.resolve(STAMP);
        if (Files.exists(stamp) && Arrays.equals(Files.readAllBytes(stamp), wanted)) {
            return false;
        }
        boolean discarded = false;
        for (String name : List.of(ReportFiles.TRIALS, ReportFiles.BEST, ReportFiles.REPORT, Journal.FILE)) {
            discarded |= Files.deleteIfExists(folder.resolve(name));
        }
        Files.write(stamp, wanted);
        return discarded;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
