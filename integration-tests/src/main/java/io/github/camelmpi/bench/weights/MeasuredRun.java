package io.github.camelmpi.bench.weights;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * What a command cost, from its start to its exit. Memory is Linux's high-water mark of resident pages.
 *
 * @param hostMib of the command's own process
 * @param rankMib of the largest process that it started
 */
public record MeasuredRun(double seconds, long hostMib, long rankMib) {

    /** Runs a command, which must succeed. Its standard output is dropped. */
    public static MeasuredRun of(List<String> command) throws IOException, InterruptedException {
        Map<Long, Long> peaks = new HashMap<>();
        long started = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .forEach(member -> peaks.merge(member.pid(), peakMib(member.pid()), Math::max));
            }
        } finally {
            process.destroy();
        }
        double seconds = (System.nanoTime() - started) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException(command + " exited with " + process.exitValue());
        }
        long host = peaks.getOrDefault(process.pid(), 0L);
        peaks.remove(process.pid());
        return new MeasuredRun(seconds, host, peaks.values().stream().reduce(0L, Math::max));
    }

    private static long peakMib(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
