package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.exchange.ExpressionInputs;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import java.util.Arrays;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.support.LanguageSupport;
import org.jspecify.annotations.Nullable;

/** The option {@code dataset}: a path inside a file, or a Simple expression that gives one. */
public final class DatasetOption {

    private final String given;
    private final @Nullable Expression expression;
    private final ExpressionInputs inputs;

    public DatasetOption(String given, CamelContext context) {
        this.given = given;
        this.inputs = new ExpressionInputs(given, context);
        if (isExpression(given)) {
            expression = context.resolveLanguage("simple").createExpression(given);
            expression.init(context);
        } else {
            expression = null;
            Hdf5Names.absolute(given);
        }
    }

    public static boolean isExpression(String text) {
        return LanguageSupport.hasSimpleFunction(text);
    }

    public String of(Exchange exchange) {
        if (expression == null) {
            return given;
        }
        String name = expression.evaluate(exchange, String.class);
        Optional<String> missing = inputs.missingIn(exchange);
        if (missing.isPresent() || name == null || name.isBlank() || emptySteps(name) > emptySteps(given)) {
            throw new InvalidInputException("dataset=" + given + " gives no name for this exchange"
                    + missing.map(input -> ": it has no " + input).orElse(""));
        }
        return name;
    }

    /** A step that a missing header leaves empty would vanish from the path. */
    private static long emptySteps(String path) {
        return Arrays.stream(path.split("/", -1))
                .skip(1)
                .filter(String::isEmpty)
                .count();
    }
}
