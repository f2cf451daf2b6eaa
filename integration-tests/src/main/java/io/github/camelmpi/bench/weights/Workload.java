package io.github.camelmpi.bench.weights;

import io.github.camelmpi.weights.model.Point;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Seeded input files: branching cells of 1,000 compartments in a cortical column, and a probe of 384 contacts through
 * its middle. Coordinates have all 17 digits, as a simulator's do.
 */
public record Workload(Path segments, Path electrodes) {

    public static final int ELECTRODES = 384;
    public static final int ROWS_PER_CELL = 1000;

    private static final int SECTIONS = 111;
    private static final int COMPARTMENTS_PER_SECTION = 9;

    /** Writes the files into a folder. */
    public static Workload write(Path folder, int cells) throws IOException {
        Workload workload = new Workload(folder.resolve("segments.csv"), folder.resolve("electrodes.csv"));
        StringBuilder probe = new StringBuilder("name,x,y,z\n");
        for (int e = 0; e < ELECTRODES; e++) {
            probe.append(e + "," + (16 * (e % 4) - 24) + "," + 20 * (e / 2) + ",0\n");
        }
        Files.writeString(workload.electrodes, probe);
        Random random = new Random(1);
        try (BufferedWriter out = Files.newBufferedWriter(workload.segments)) {
            out.write("id,section,x,y,z\n");
            for (int id = 0; id < cells; id++) {
                writeCell(id, random, out);
            }
        }
        return workload;
    }

    private static void writeCell(int id, Random random, BufferedWriter out) throws IOException {
        Point[] tips = new Point[SECTIONS + 1];
        tips[0] = new Point(random.nextDouble(-300, 300), random.nextDouble(500, 2500), random.nextDouble(-300, 300));
        writePoint(id, 0, tips[0], out);
        for (int section = 1; section <= SECTIONS; section++) {
            Point at = tips[random.nextInt(section)];
            Point heading = gaussian(random, 4);
            writePoint(id, section, at, out);
            for (int i = 0; i < COMPARTMENTS_PER_SECTION; i++) {
                at = at.plus(heading).plus(gaussian(random, 2));
                writePoint(id, section, at, out);
            }
            tips[section] = at;
        }
    }

    private static Point gaussian(Random random, double spread) {
        return new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(spread);
    }

    private static void writePoint(int id, int section, Point at, BufferedWriter out) throws IOException {
        out.write(id + "," + section + "," + at.x() + "," + at.y() + "," + at.z() + "\n");
    }
}
