package io.github.camelmpi.sweep.search;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Where the solvers' randomness comes from. */
final class Seeds {

    private Seeds() {}

    /** {@link Random} gives the same numbers on every JDK, but its neighbouring seeds start alike unless mixed. */
    static RandomGenerator generator(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    /** An index, each as likely as its share. The shares add up to 1. */
    static int pick(double[] shares, RandomGenerator random) {
        double rest = random.nextDouble();
        int index = 0;
        while (index < shares.length - 1 && rest >= shares[index]) {
            rest -= shares[index++];
        }
        return index;
    }
}
