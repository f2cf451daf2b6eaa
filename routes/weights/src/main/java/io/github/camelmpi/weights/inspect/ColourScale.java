package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.weights.inspect.SvgPicture.Stroke;
import java.util.List;
import java.util.Locale;

/**
 * Shades for weights, on a logarithmic scale from cool and dim to warm and bright.
 *
 * @param low the logarithm of the weight at the dim end
 * @param high and at the bright end
 */
record ColourScale(double low, double high) {

    static final int SHADES = 48;

    private static final int[] STOPS = {0x2c3566, 0x5646a3, 0xa447a8, 0xe85a7d, 0xfc9a55, 0xfde08a, 0xfffbe0};

    /** Spans the weights but for their thin tails, which would leave most of the scale unused. */
    static ColourScale of(List<Stroke> strokes) {
        double[] logs = strokes.stream()
                .mapToDouble(Stroke::weight)
                .filter(weight -> weight > 0)
                .map(Math::log10)
                .sorted()
                .toArray();
        if (logs.length == 0) {
            return new ColourScale(-1, 0);
        }
        double high = logs[logs.length - 1 - logs.length / 500];
        double low = Math.max(logs[logs.length / 100], high - 6);
        return new ColourScale(high - low < 1e-3 ? high - 1 : low, high);
    }

    int shade(double weight) {
        double fraction = (Math.log10(weight) - low) / (high - low);
        return (int) Math.max(0, Math.min(SHADES - 1, fraction * SHADES));
    }

    /** The weight at a place on the scale, from 0 to 1. */
    double weightAt(double fraction) {
        return Math.pow(10, low + fraction * (high - low));
    }

    static String colour(int shade) {
        double place = (shade + 0.5) / SHADES * (STOPS.length - 1);
        int stop = (int) place;
        int rgb = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int from = (STOPS[stop] >> shift) & 0xff;
            int to = (STOPS[stop + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (place - stop) * (to - from)) << shift;
        }
        return String.format(Locale.ROOT, "#%06x", rgb);
    }
}
