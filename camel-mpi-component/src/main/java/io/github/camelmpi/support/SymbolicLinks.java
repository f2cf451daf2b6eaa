package io.github.camelmpi.support;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Follows the symbolic links in the path of a file that may not exist yet. */
public final class SymbolicLinks {

    private SymbolicLinks() {}

    /** The path with its links resolved, as far as it exists. */
    public static Path resolved(Path path) {
        Path parent = path.getParent();
        if (parent != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return resolved(parent).resolve(path.getFileName());
        }
        try {
            return path.toRealPath();
        } catch (IOException e) {
            if (Files.exists(path)) {
                // A link to a pipe, such as /dev/fd/63, leads to no path. Whoever opens it says what it is.
                return path;
            }
            String reason =
                    e instanceof NoSuchFileException ? "it is a link to a file that does not exist" : e.toString();
            throw new InvalidInputException("cannot follow " + path + ": " + reason, e);
        }
    }
}
