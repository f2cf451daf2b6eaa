package io.github.camelmpi.rank.program.output;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts a stream into its lines that are not blank. A carriage return ends one too, as progress bars use it. */
public final class LineSplitter implements OutputSink {

    /** A line, or if it is {@code cut} only its start. */
    public record Line(byte[] bytes, boolean cut) {
        public String text() {
            return new String(bytes, StandardCharsets.UTF_8);
        }
    }

    private static final int SMALL = 1024;

    private final int limit;
    private final Consumer<Line> reader;
    private byte[] line = new byte[SMALL];
    private int size;
    private boolean blank = true;
    private boolean cut;

    public LineSplitter(int limit, Consumer<Line> reader) {
        this.limit = limit;
        this.reader = reader;
    }

    @Override
    public void accept(byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            byte b = bytes[i];
            if (b == '\n' || b == '\r') {
                end();
                continue;
            }
            blank &= b == ' ' || b == '\t';
            cut |= size == limit;
            if (!cut) {
                if (size == line.length) {
                    line = Arrays.copyOf(line, Math.min(2 * size, limit));
                }
                line[size++] = b;
            }
        }
    }

    @Override
    public void end() {
        if (!blank) {
            reader.accept(new Line(Arrays.copyOf(line, cut ? Math.min(size, SMALL) : size), cut));
        }
        if (line.length > SMALL) {
            line = new byte[SMALL];
        }
        size = 0;
        blank = true;
        cut = false;
    }
}
