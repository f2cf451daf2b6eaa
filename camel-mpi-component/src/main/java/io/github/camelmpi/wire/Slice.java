package io.github.camelmpi.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A part of an array, which nobody changes any more. */
public record Slice(byte[] bytes, int offset, int length) {

    public static final Slice EMPTY = of(new byte[0]);

    public static Slice of(byte[] bytes) {
        return new Slice(bytes, 0, bytes.length);
    }

    /** The same bytes, in an array of their own. */
    public Slice copy() {
        return of(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    /** As UTF-8. */
    public String text() {
        return new String(bytes, offset, length, StandardCharsets.UTF_8);
    }
}
