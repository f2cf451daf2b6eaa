package io.github.camelmpi.weights.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineSourcesTest {

    private static final double SIGMA = 0.277;

    /** The values are LFPykit's. */
    @ParameterizedTest
    @CsvSource({
        "0 0 0, 0 0 0, 10 0 0, 0.028728329077959445",
        "1 2 3, 1 2 3, 4 6 15, 0.022098714675353417",
        "0 0 0, 10 0 0, 5 10 0, 0.02764882333303548",
        "0 0 0, 10 0 0, 30 4 3, 0.011407080215164733",
        "0 0 0, 10 0 0, -20 4 3, 0.011407080215164733",
        "0 0 0, 10 0 0, 20 0 0, 0.01991296030258588",
        "0 0 0, 10 0 0, 10 5 0, 0.041473234999553216",
        "0 0 0, 10 0 0, 5 0 0, 0.17226787113050104",
        "1 2 3, 4 6 15, -7 20 9, 0.015158106704099634"
    })
    void itGivesTheReferenceValues(String start, String end, String electrode, double expected) {
        double[] row = new double[1];

        withDefaults(List.of(Electrode.of("e", point(electrode)))).weigh(segment(point(start), point(end)), 0, row);

        assertThat(row[0]).isCloseTo(expected, withinPercentage(1e-12));
    }

    @Property(tries = 40, seed = "1")
    void aRowHasTheSameBitsWhateverCameBefore(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int count) {
        Random random = new Random(seed);
        List<Electrode> electrodes = IntStream.range(0, count)
                .mapToObj(e -> Electrode.of("e" + e, random(random, 60)))
                .toList();
        Compartments cell = new Compartments();
        Point at = Point.ORIGIN;
        for (int i = 0; i < 100; i++) {
            Point start = i % 7 == 0 ? random(random, 60) : at;
            at = i % 5 == 0 ? start : start.plus(random(random, 8));
            cell.add(start, at, NeuriteType.BASAL);
        }
        LineSources kernel = withDefaults(electrodes);
        double[] expected = new double[count];
        double[] actual = new double[count];
        for (int i = 0; i < cell.size(); i++) {
            withDefaults(electrodes).weigh(cell, i, expected);
            kernel.weigh(cell, i, actual);
            assertThat(actual).containsExactly(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({"0", "0.25", "7"})
    void aNeuriteThatComesFromAfarIsSeenWhenItPassesAnElectrode(double length) {
        List<Electrode> electrodes = List.of(Electrode.of("e", new Point(0.1, 0.1, 0)));
        LineSources walking = withDefaults(electrodes);
        double[] expected = new double[1];
        double[] actual = new double[1];

        for (double x = -700; x < 70; x += Math.max(length, 0.25)) {
            Compartments next = segment(new Point(x, 0, 0), new Point(x + length, 0, 0));
            walking.weigh(next, 0, actual);
            withDefaults(electrodes).weigh(next, 0, expected);
            assertThat(actual).containsExactly(expected);
        }
        assertThat(walking.clamped()).isPositive();
    }

    @Property(tries = 300, seed = "2")
    void aWeightIsExactToRoundingAtAnyRatioOfLengthToDistance(@ForAll long seed) {
        Random random = new Random(seed);
        double length = Math.pow(10, 6 * random.nextDouble() - 3);
        double x = length * (random.nextInt(3) == 0 ? 3.5 + 2 * random.nextDouble() : 20 * random.nextGaussian());
        double y = 0.5 + Math.pow(10, 5 * random.nextDouble() - 2);
        double[] row = new double[1];

        withDefaults(List.of(Electrode.of("e", new Point(x, y, 0))))
                .weigh(segment(Point.ORIGIN, new Point(length, 0, 0)), 0, row);

        BigDecimal l = new BigDecimal(length);
        BigDecimal excess = hypotenuse(new BigDecimal(x), y)
                .add(hypotenuse(new BigDecimal(x).subtract(l), y))
                .subtract(l);
        double expected = Math.log1p(2 * length / excess.doubleValue()) / (4 * Math.PI * SIGMA * length);
        assertThat(row[0]).isCloseTo(expected, withinPercentage(2e-13));
    }

    @ParameterizedTest
    @CsvSource({"0 0 0, 0 0.5 0", "10 0 0, 10 0.5 0", "5 0.1 0.1, 5 0.5 0", "10.3 0 0, 10.3 0.5 0"})
    void anElectrodeTooCloseToASegmentCountsAsTheMinimumDistanceFromItsAxis(String close, String moved) {
        LineSources kernel = withDefaults(List.of(Electrode.of("a", point(close)), Electrode.of("b", point(moved))));
        double[] row = new double[2];

        kernel.weigh(segment(Point.ORIGIN, new Point(10, 0, 0)), 0, row);

        assertThat(row[0]).isEqualTo(row[1]).isFinite();
        assertThat(kernel.clamped()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0", "1e-300", "1e-160", "1e-12"})
    void anElectrodeOnASegmentOfAlmostNoLengthCountsAsTheMinimumDistanceFromAPoint(double length) {
        LineSources kernel = new LineSources(List.of(Electrode.of("e", Point.ORIGIN)), SIGMA, 2);
        double[] row = new double[1];

        kernel.weigh(segment(Point.ORIGIN, new Point(length, 0, 0)), 0, row);

        assertThat(row[0]).isCloseTo(1 / (4 * Math.PI * SIGMA * 2), withinPercentage(1e-12));
        assertThat(kernel.clamped()).isEqualTo(1);
    }

    private static BigDecimal hypotenuse(BigDecimal x, double y) {
        return x.pow(2).add(new BigDecimal(y).pow(2)).sqrt(new MathContext(50));
    }

    private static Point random(Random random, double spread) {
        return new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(spread);
    }

    private static Point point(String text) {
        double[] at =
                Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
        return new Point(at[0], at[1], at[2]);
    }

    private static Compartments segment(Point start, Point end) {
        Compartments cell = new Compartments();
        cell.add(start, end, NeuriteType.BASAL);
        return cell;
    }

    private static LineSources withDefaults(List<Electrode> electrodes) {
        return new LineSources(electrodes, LineSources.DEFAULT_SIGMA, LineSources.DEFAULT_MIN_DISTANCE);
    }
}
