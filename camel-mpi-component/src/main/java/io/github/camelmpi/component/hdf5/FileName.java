package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.jspecify.annotations.Nullable;

/** Finds an exchange's file. A name that comes from the exchange is data, so it cannot leave the endpoint's folder. */
final class FileName {

    private static final Pattern EXPRESSION = Pattern.compile("\\$(simple)?\\{");

    private final String file;
    private final Path directory;
    private final Path fence;
    private final @Nullable Expression expression;

    FileName(String operation, Hdf5Options options, CamelContext context) {
        String given = options.getFile();
        if (given == null || given.isBlank()) {
            throw new InvalidInputException("mpi:" + operation + " needs the option file");
        }
        String folder = options.getDirectory();
        this.file = given;
        this.directory = path(folder == null ? "" : folder).toAbsolutePath();
        Matcher start = EXPRESSION.matcher(file);
        if (start.find()) {
            this.fence = directory.resolve(path(file.substring(0, file.lastIndexOf('/', start.start()) + 1)));
            this.expression = context.resolveLanguage("simple").createExpression(file);
            expression.init(context);
        } else {
            this.fence = directory;
            this.expression = null;
        }
    }

    /** The file as an absolute path. */
    Path of(Exchange exchange) {
        if (expression == null) {
            return directory.resolve(path(file));
        }
        String name = expression.evaluate(exchange, String.class);
        if (name == null || name.isBlank() || name.endsWith("/")) {
            throw new InvalidInputException("file=" + file + " gives no name for this exchange");
        }
        Path resolved = directory.resolve(path(name)).normalize();
        if (!real(resolved).startsWith(real(fence.normalize()))) {
            throw new InvalidInputException("file=" + file + " gives " + name + ", which is outside " + fence
                    + "; set the option directory to a folder that holds it");
        }
        return resolved;
    }

    /** The path with its links resolved, as far as it exists. */
    static Path real(Path path) {
        Path parent = path.getParent();
        if (parent != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return real(parent).resolve(path.getFileName());
        }
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new InvalidInputException("cannot follow " + path + ": " + e, e);
        }
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InvalidInputException("\"" + name + "\" is not a path: " + e.getReason(), e);
        }
    }
}
