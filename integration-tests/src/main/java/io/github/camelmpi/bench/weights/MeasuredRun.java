package io.github.camelmpi.bench.weights;

import io.github.camelmpi.bench.Bench;
import java.io.IOException;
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
                        .forEach(
                                member -> peaks.merge(member.pid(), Bench.statusMib(member.pid(), "VmHWM"), Math::max));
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
}
