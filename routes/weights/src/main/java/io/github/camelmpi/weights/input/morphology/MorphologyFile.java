package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.weights.model.Compartments;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Where a morphology is. Its file's ending tells the format; any but {@code .asc} and {@code .h5} is SWC.
 *
 * @param group its group in an H5 file that holds many; else empty
 */
public record MorphologyFile(Path path, String group) {

    public boolean isH5() {
        return endsWith(".h5");
    }

    private boolean endsWith(String ending) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    public Morphology read() {
        if (isH5()) {
            return H5MorphologyReader.read(path, group);
        }
        return endsWith(".asc") ? AscReader.read(path) : SwcReader.sections(path);
    }

    /** The soma at the origin, then a compartment for each other point that has a parent, in file order. */
    public Compartments pointByPoint() {
        return isH5() || endsWith(".asc") ? read().pointByPoint() : SwcReader.read(path);
    }
}
