package io.github.camelmpi.hdf5.library;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Looks for a file that another one names, in the places and the order in which the library does. */
enum SourceSearch {
    EXTERNAL_LINK("HDF5_EXT_PREFIX"),
    VIRTUAL_DATASET("HDF5_VDS_PREFIX");

    private static final String ORIGIN = "${ORIGIN}";

    private final String variable;

    SourceSearch(String variable) {
        this.variable = variable;
    }

    /** The first that exists, or else the place where it belongs. {@code from} is the file that holds the name. */
    Path find(String name, Path from) {
        Path given = Path.of(name);
        Path relative = given.isAbsolute() && given.getNameCount() > 0 ? given.getFileName() : given;
        List<Path> places = new ArrayList<>(given.isAbsolute() ? List.of(given) : List.of());
        String prefixes = System.getenv().getOrDefault(variable, "");
        for (String prefix : prefixes.split(":")) {
            if (!prefix.isEmpty()) {
                places.add(Path.of(prefix).resolve(relative));
            }
        }
        if (this == VIRTUAL_DATASET && prefixes.startsWith(ORIGIN)) {
            places.add(folder(prefixes, from).resolve(relative));
        }
        places.addAll(
                List.of(from.resolveSibling(relative), relative, real(from).resolveSibling(relative)));
        return places.stream().filter(Files::exists).findFirst().orElse(from.resolveSibling(given));
    }

    /** Raw data is looked for in one place only, by default the working directory. */
    static Path rawFile(String name, Path from) {
        return folder(System.getenv().getOrDefault("HDF5_EXTFILE_PREFIX", ""), from)
                .resolve(name)
                .toAbsolutePath();
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException removedSinceItWasOpened) {
            return file;
        }
    }

    private static Path folder(String prefix, Path from) {
        return Path.of(
                prefix.startsWith(ORIGIN)
                        ? from.toAbsolutePath().getParent() + "/" + prefix.substring(ORIGIN.length())
                        : prefix);
    }
}
