package io.github.camelmpi.sweep.search.common;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Where the solvers' randomness comes from. */
public final class Randomness {

    private Randomness() {}

    /** {@link Random} gives the same numbers on every JDK, but its neighbouring seeds start alike unless mixed. */
    public static RandomGenerator generator(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    /** An index, each as likely as its share. The shares add up to 1. */
    public static int pick(double[] shares, RandomGenerator random) {
        double rest = random.nextDouble();
        int index = 0;
        while (index < shares.length - 1 && rest >= shares[index]) {
            rest -= shares[index++];
        }
        return index;
    }
}
