package io.github.camelmpi.component.exchange;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;

/** The headers, properties and variables that a Simple expression puts in its text, where a missing one leaves no trace. */
public final class ExpressionInputs {

    /** Without method calls, so that evaluating one a second time has no effect. */
    private static final Pattern INPUT = Pattern.compile(
            "\\$(simple)?\\{(in\\.)?(headers?|exchangeProperty|variables?|env|sys|sysenv)[.:\\[][^{}()]*}");

    /** A function around an input, or a default after it, may well expect it to be missing. */
    private static final Pattern HANDLES_NULL = Pattern.compile("\\{[^}]*\\{|\\s\\?:?\\s");

    private final Map<String, Expression> inputs = new LinkedHashMap<>();

    public ExpressionInputs(String expression, CamelContext context) {
        if (!HANDLES_NULL.matcher(expression).find()) {
            INPUT.matcher(expression)
                    .results()
                    .forEach(input -> inputs.put(
                            input.group(), context.resolveLanguage("simple").createExpression(input.group())));
            inputs.values().forEach(input -> input.init(context));
        }
    }

    /** The first that the exchange lacks, as it is written in the expression. */
    public Optional<String> missingIn(Exchange exchange) {
        return inputs.entrySet().stream()
                .filter(input -> input.getValue().evaluate(exchange, Object.class) == null)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
