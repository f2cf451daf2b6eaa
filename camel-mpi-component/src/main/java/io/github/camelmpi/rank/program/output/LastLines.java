package io.github.camelmpi.rank.program.output;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** The last lines of a stream. */
public final class LastLines implements OutputSink {

    private static final int BYTES = 4096;
    private static final int LINES = 20;

    private final byte[] kept = new byte[BYTES];
    private int size;

    @Override
    public synchronized void accept(byte[] bytes, int length) {
        int taken = Math.min(length, BYTES);
        int staying = Math.min(size, BYTES - taken);
        System.arraycopy(kept, size - staying, kept, 0, staying);
        System.arraycopy(bytes, length - taken, kept, staying, taken);
        size = staying + taken;
    }

    public synchronized String text() {
        List<String> lines = new String(kept, 0, size, StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
    }
}
