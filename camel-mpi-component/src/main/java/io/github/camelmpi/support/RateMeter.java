package io.github.camelmpi.support;

import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** How fast a count has lately risen: over a minute or so, or over its last 60 steps if those take longer. */
public final class RateMeter {
    private static final long SPACING_NANOS = 1_000_000_000L;
    private static final int SAMPLES = 60;

    private record Sample(long nanos, long count) {}

    private final ArrayDeque<Sample> samples = new ArrayDeque<>();

    /** Notes the count at that time. Call it as often as you like. */
    public void sample(long nanos, long count) {
        Sample last = samples.peekLast();
        if (last == null || (count != last.count() && nanos - last.nanos() >= SPACING_NANOS)) {
            samples.add(new Sample(nanos, count));
        }
        if (samples.size() > SAMPLES) {
            samples.remove();
        }
    }

    /** Forgets the past, so that a time without work does not count. */
    public void reset() {
        samples.clear();
    }

    public double perSecond(long nanos, long count) {
        Sample first = samples.peek();
        return first == null || nanos == first.nanos() ? 0 : (count - first.count()) * 1e9 / (nanos - first.nanos());
    }

    /** How long so many more take at that rate, unless there are none or it is 0. */
    public static @Nullable Duration timeFor(long count, double perSecond) {
        return count > 0 && perSecond > 0 ? Duration.ofMillis((long) (count * 1e3 / perSecond)) : null;
    }
}
