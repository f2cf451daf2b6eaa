package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.InvalidInputException;
import java.util.ArrayList;
import java.util.List;

/** The paths and names inside an HDF5 file. */
public final class Hdf5Names {

    public static final String ROOT = "/";

    private Hdf5Names() {}

    /** The path with one leading slash and no empty step. */
    public static String absolute(String path) {
        List<String> steps = new ArrayList<>();
        for (String step : path.split("/")) {
            if (step.equals(".")) {
                throw new InvalidInputException("\".\" cannot be a name in an HDF5 file, as it is in " + path);
            }
            if (!step.isEmpty()) {
                steps.add(checked(step));
            }
        }
        return ROOT + String.join("/", steps);
    }

    /** The name, if jhdf5 can pass it on. */
    public static String checked(String name) {
        if (name.isEmpty() || !survivesJni(name)) {
            throw new InvalidInputException("\"" + name + "\" cannot be a name in an HDF5 file: expected at least one"
                    + " character, and neither NUL nor any beyond U+FFFF, such as an emoji");
        }
        return name;
    }

    /** The groups on the way to an absolute path, outermost first, without the root. */
    public static List<String> ancestors(String path) {
        List<String> ancestors = new ArrayList<>();
        for (int slash = path.indexOf('/', 1); slash > 0; slash = path.indexOf('/', slash + 1)) {
            ancestors.add(path.substring(0, slash));
        }
        return ancestors;
    }

    /** Whether JNI's modified UTF-8, in which jhdf5 passes strings, is true UTF-8 for this text. */
    public static boolean survivesJni(String text) {
        return text.chars().noneMatch(c -> c == 0 || Character.isSurrogate((char) c));
    }
}
