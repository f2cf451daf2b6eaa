package io.github.camelmpi.weights;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.jspecify.annotations.Nullable;

/** An option that names a file: a path, or a Simple expression whose result must stay under a directory. */
final class PathOption {

    private final String option;
    private final String text;
    private final Path directory;
    private final @Nullable Expression expression;

    PathOption(String option, String text, Path directory, CamelContext context) {
        this.option = option;
        this.text = text;
        this.directory = directory.toAbsolutePath().normalize();
        if (text.contains("${") || text.contains("$simple{")) {
            expression = context.resolveLanguage("simple").createExpression(text);
            expression.init(context);
        } else {
            expression = null;
        }
    }

    /** An absolute path, which means the same to the ranks. */
    Path resolve(Exchange exchange) {
        String name = expression == null ? text : expression.evaluate(exchange, String.class);
        if (name == null || name.isBlank()) {
            throw new InvalidInputException(option + " is \"" + text + "\", which names no file");
        }
        try {
            Path path = directory.resolve(name);
            if (expression == null) {
                return path;
            }
            if (!path.normalize().startsWith(directory)) {
                throw new InvalidInputException(
                        option + " came to \"" + name + "\", which is outside the endpoint's directory, " + directory);
            }
            return path.normalize();
        } catch (InvalidPathException e) {
            throw new InvalidInputException(option + " is no path: " + e.getMessage(), e);
        }
    }
}
