package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.weights.model.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;

/** Grows pyramidal cells, always the same ones, in a leaning column that the probe has to find. Lengths are in µm. */
final class ExampleCircuit {

    static final int CELLS = 40;

    private static final long SEED = 1;
    private static final Point UP = new Point(0, 1, 0);
    private static final Point COLUMN = new Point(0.35, 1, -0.2);
    private static final double STEP = 10;
    private static final int BASAL = 3;
    private static final int APICAL = 4;

    private final Random random;
    private final StringBuilder swc = new StringBuilder("1 1 0 0 0 8 -1\n");
    private int samples = 1;

    private ExampleCircuit(Random random) {
        this.random = random;
    }

    /** Writes an SWC file for each cell, and returns the file that places them. */
    static Path write(Path folder) throws IOException {
        Files.createDirectories(folder);
        Random random = new Random(SEED);
        StringBuilder table = new StringBuilder("id,morphology,x,y,z\n");
        for (int id = 0; id < CELLS; id++) {
            String name = "cell-" + id + ".swc";
            Files.writeString(folder.resolve(name), new ExampleCircuit(random).grow());
            // Every fourth cell strays from the column, and lures the probe away.
            Point soma = COLUMN.times(600 * (random.nextDouble() - 0.5)).plus(jitter(random, id % 4 == 0 ? 130 : 30));
            table.append(String.format(Locale.ROOT, "%d,%s,%.1f,%.1f,%.1f\n", id, name, soma.x(), soma.y(), soma.z()));
        }
        return Files.writeString(folder.resolve("cells.csv"), table);
    }

    private String grow() {
        branch(1, Point.ORIGIN, UP, APICAL, 30, 4);
        for (int dendrite = 0; dendrite < 5; dendrite++) {
            branch(1, Point.ORIGIN, unit(jitter(random, 1).minus(UP.times(0.5))), BASAL, 6, 3);
        }
        return swc.toString();
    }

    /** A wavering stretch of dendrite that forks into two shorter ones, until no order is left. */
    private void branch(int parent, Point from, Point heading, int type, int steps, int orders) {
        int last = parent;
        Point tip = from;
        Point direction = heading;
        for (int step = 0; step < steps; step++) {
            direction = unit(direction.plus(heading.times(0.3)).plus(jitter(random, 0.2)));
            tip = tip.plus(direction.times(STEP));
            swc.append(String.format(
                    Locale.ROOT,
                    "%d %d %.2f %.2f %.2f %.1f %d\n",
                    ++samples,
                    type,
                    tip.x(),
                    tip.y(),
                    tip.z(),
                    0.4 * orders,
                    last));
            last = samples;
        }
        if (orders > 1) {
            Point aside = unit(direction.cross(jitter(random, 1))).times(0.6);
            branch(last, tip, unit(direction.plus(aside)), type, 4 + random.nextInt(1 + steps / 2), orders - 1);
            branch(last, tip, unit(direction.minus(aside)), type, 4 + random.nextInt(1 + steps / 2), orders - 1);
        }
    }

    private static Point jitter(Random random, double deviation) {
        return new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(deviation);
    }

    private static Point unit(Point vector) {
        return vector.times(1 / vector.length());
    }
}
