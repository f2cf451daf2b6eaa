package io.github.camelmpi.installation;

import java.nio.file.Path;

/** A file, and what led to it: an option, a variable, the installation or the cache. */
public record FoundPath(Path path, String source) {

    @Override
    public String toString() {
        return path + " (from " + source + ")";
    }
}
