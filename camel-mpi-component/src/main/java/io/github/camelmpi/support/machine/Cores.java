package io.github.camelmpi.support.machine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The cores that this process may run on. */
public final class Cores {
    private static final Pattern RANGE = Pattern.compile("(\\d+)(?:-(\\d+))?");

    private Cores() {}

    /** By Linux's numbers; none on another system. */
    public static List<Integer> allowed() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith("Cpus_allowed_list:"))
                    .flatMap(line -> RANGE.matcher(line).results())
                    .flatMap(range -> IntStream.rangeClosed(
                                    Integer.parseInt(range.group(1)),
                                    Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)))
                            .boxed())
                    .toList();
        } catch (IOException notLinux) {
            return List.of();
        }
    }
}
