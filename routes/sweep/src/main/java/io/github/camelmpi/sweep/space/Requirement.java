package io.github.camelmpi.sweep.space;

import com.ezylang.evalex.EvaluationException;
import com.ezylang.evalex.Expression;
import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.config.FunctionDictionaryIfc;
import com.ezylang.evalex.config.MapBasedFunctionDictionary;
import com.ezylang.evalex.data.DataAccessorIfc;
import com.ezylang.evalex.data.EvaluationValue;
import com.ezylang.evalex.operators.OperatorIfc;
import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.ParseException;
import com.ezylang.evalex.parser.Token;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.UnknownName;
import java.math.MathContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expression that a point must satisfy. It has arithmetic, comparisons and a few functions, and can reach nothing else. */
final class Requirement {

    private static final int LONGEST = 2000;
    private static final Pattern FOREIGN = Pattern.compile("\\b(and|or|in)\\b|\\bnot\\s+\\w|\\*\\*");
    private static final Set<String> COMPARISONS = Set.of("<", "<=", ">", ">=", "=", "==", "!=", "<>");
    private static final List<String> FUNCTIONS =
            List.of("ABS", "MIN", "MAX", "SQRT", "LOG", "LOG10", "FLOOR", "CEILING", "ROUND", "IF", "NOT");

    /** The point at hand. The library's own would take {@code C} and {@code c} for one name. */
    private record Variables(Map<String, EvaluationValue> values) implements DataAccessorIfc {
        @Override
        public @Nullable EvaluationValue getData(String name) {
            return values.get(name);
        }

        @Override
        public void setData(String name, EvaluationValue value) {
            values.put(name, value);
        }
    }

    private final String text;
    private final Expression expression;
    private final Set<String> names = new HashSet<>();

    Requirement(String text, List<String> parameters) {
        this.text = text;
        if (text.length() > LONGEST) {
            throw new InvalidInputException("a requirement is longer than " + LONGEST + " characters");
        }
        expression = new Expression(text, language());
        List<ASTNode> nodes;
        try {
            nodes = expression.getAllASTNodes();
            nodes.stream()
                    .map(ASTNode::getToken)
                    .filter(token -> token.getType() == Token.TokenType.VARIABLE_OR_CONSTANT)
                    .map(Token::getValue)
                    .filter(name -> !expression.getConstants().containsKey(name))
                    .forEach(names::add);
        } catch (ParseException | RuntimeException e) {
            throw refusal(e.getMessage() + (FOREIGN.matcher(text).find() ? "; the operators are &&, ||, ! and ^" : ""));
        }
        if (nodes.stream().anyMatch(Requirement::isChained)) {
            throw refusal("comparisons cannot be chained; write 1 < a && a < 3");
        }
        for (String name : names) {
            if (!parameters.contains(name)) {
                throw refusal(UnknownName.message("parameter", name, parameters));
            }
        }
    }

    /** The language would compare the outcome of one comparison with the next number. */
    private static boolean isChained(ASTNode node) {
        List<Boolean> compared =
                node.getParameters().stream().map(Requirement::isComparison).toList();
        return isComparison(node) && compared.contains(true) && compared.contains(false);
    }

    private static boolean isComparison(ASTNode node) {
        return node.getToken().getType() == Token.TokenType.INFIX_OPERATOR
                && COMPARISONS.contains(node.getToken().getValue());
    }

    private static ExpressionConfiguration language() {
        FunctionDictionaryIfc all =
                ExpressionConfiguration.defaultConfiguration().getFunctionDictionary();
        FunctionDictionaryIfc functions = new MapBasedFunctionDictionary();
        FUNCTIONS.forEach(name -> functions.addFunction(name, all.getFunction(name)));
        Map<String, EvaluationValue> constants = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        constants.putAll(Map.of(
                "true", EvaluationValue.TRUE, "false", EvaluationValue.FALSE, "null", EvaluationValue.NULL_VALUE));
        return ExpressionConfiguration.builder()
                .functionDictionary(functions)
                .defaultConstants(constants)
                .dataAccessorSupplier(() -> new Variables(new HashMap<>()))
                .mathContext(MathContext.DECIMAL128)
                .powerOfPrecedence(OperatorIfc.OPERATOR_PRECEDENCE_POWER_HIGHER)
                .implicitMultiplicationAllowed(false)
                .singleQuoteStringLiteralsAllowed(true)
                .build();
    }

    /** It says nothing of a point in which one of its parameters is inactive, and fails where its arithmetic does. */
    synchronized boolean holdsFor(Point point) {
        if (!point.values().keySet().containsAll(names)) {
            return true;
        }
        EvaluationValue result;
        try {
            names.forEach(name -> expression.with(name, point.get(name)));
            result = expression.evaluate();
        } catch (EvaluationException | ParseException | RuntimeException undefined) {
            return false;
        }
        if (!result.isBooleanValue()) {
            throw refusal("it gives " + result.getValue() + ", expected a comparison such as a * b <= 100");
        }
        return result.getBooleanValue();
    }

    InvalidInputException refusal(String reason) {
        return new InvalidInputException("require \"" + text + "\": " + reason);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Requirement requirement && text.equals(requirement.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }
}
