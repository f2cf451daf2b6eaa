package io.github.camelmpi.component;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.exchange.ExpressionInputs;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.SymbolicLinks;
import io.github.camelmpi.world.World;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.ExpressionIllegalSyntaxException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An endpoint's option that names a file, as a path or a Simple expression. A name that comes from the exchange is
 * data, so it cannot leave the endpoint's folder.
 */
public final class PathOption {

    private static final Pattern EXPRESSION = Pattern.compile("\\$(simple)?\\{");

    private final String option;
    private final String file;
    private final Path directory;
    private final Path allowedFolder;
    private final @Nullable Expression expression;
    private final ExpressionInputs inputs;
    private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

    /** Reads the value {@code given} for an option. Relative paths start from {@code folder}, or the working directory. */
    public PathOption(String option, @Nullable String given, @Nullable String folder, CamelContext context) {
        if (given == null || given.isBlank()) {
            throw new InvalidInputException("the endpoint needs the option " + option);
        }
        this.option = option;
        this.file = given;
        this.directory = path(folder == null ? "" : folder);
        if (folder != null && EXPRESSION.matcher(folder).find() && !Files.isDirectory(directory)) {
            throw new InvalidInputException("directory is " + folder + ", which does not exist and is not evaluated;"
                    + " put the expression in " + option);
        }
        Matcher start = EXPRESSION.matcher(file);
        this.expression = start.find() ? parse(file, directory, context) : null;
        this.inputs = new ExpressionInputs(expression == null ? "" : file, context);
        this.allowedFolder = expression == null
                ? directory
                : directory.resolve(path(file.substring(0, file.lastIndexOf('/', start.start()) + 1)));
    }

    /** Null for text that is no valid expression, and is the name of a file as it stands. */
    private static @Nullable Expression parse(String file, Path directory, CamelContext context) {
        try {
            Expression parsed = context.resolveLanguage("simple").createExpression(file);
            parsed.init(context);
            return parsed;
        } catch (ExpressionIllegalSyntaxException e) {
            if (Files.exists(directory.resolve(path(file)))) {
                return null;
            }
            throw e;
        }
    }

    /** The file as an absolute path. */
    public Path of(Exchange exchange) {
        return resolve(exchange, Path.of("").toAbsolutePath(), SymbolicLinks::resolved);
    }

    /** The same, for a file of the world's ranks, which may be on a cluster with files of its own. */
    @Internal
    public Path onRanks(Exchange exchange, World world) {
        return world.remoteFiles()
                .map(files -> resolve(exchange, files.directory(), files::resolveLinks))
                .orElseGet(() -> of(exchange));
    }

    private Path resolve(Exchange exchange, Path start, UnaryOperator<Path> resolveLinks) {
        if (expression == null) {
            return start.resolve(directory).resolve(path(file));
        }
        // Camel would convert a file to its contents.
        Object value = expression.evaluate(exchange, Object.class);
        String name = value instanceof Path || value instanceof File
                ? value.toString()
                : exchange.getContext().getTypeConverter().convertTo(String.class, exchange, value);
        if (name == null || name.isBlank() || name.endsWith("/")) {
            throw new InvalidInputException(option + "=" + file + " gives no name for this exchange");
        }
        Path resolved = start.resolve(directory).resolve(path(name)).normalize();
        Path allowed = start.resolve(allowedFolder);
        if (!resolveLinks.apply(resolved).startsWith(resolveLinks.apply(allowed.normalize()))) {
            throw new InvalidInputException(option + "=" + file + " gives " + name + ", which is outside " + allowed
                    + "; set the option directory to a folder that holds it");
        }
        inputs.missingIn(exchange)
                .filter(warnedOf::add)
                .ifPresent(input -> LoggerFactory.getLogger(PathOption.class)
                        .warn(
                                "{}={} gives {}, since the exchange has no {}; all such exchanges get the same file",
                                option,
                                file,
                                ControlCharacters.escape(name),
                                input));
        return resolved;
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InvalidInputException("\"" + name + "\" is not a path: " + e.getReason(), e);
        }
    }
}
