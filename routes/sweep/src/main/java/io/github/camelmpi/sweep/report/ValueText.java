package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.value.ChoiceForms;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.JsonValues;
import java.math.MathContext;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers and parameters as text, the same in every locale. */
public final class ValueText {

    private static final MathContext BRIEF = new MathContext(5);

    private ValueText() {}

    /** A value in full; a list or a map as JSON. */
    static String exact(@Nullable Object value) {
        boolean json = value instanceof Map
                || value instanceof Collection
                || (value != null && value.getClass().isArray());
        return json ? JsonValues.text(value) : String.valueOf(value);
    }

    /** A parameter's choices as JSON, as they were written; nothing for a range. */
    public static String choices(Parameter parameter) {
        return parameter instanceof Choice choice
                ? JsonValues.text(ChoiceForms.exact(((ChoiceList) choice.choices()).written()))
                : "";
    }

    /** A value for the eye: a fraction has five digits. */
    public static String brief(@Nullable Object value) {
        boolean fraction = value instanceof Double || value instanceof Float;
        return fraction && value instanceof Number number
                ? NumberText.rounded(number.doubleValue(), BRIEF)
                : exact(value);
    }

    /** Text cut to a length in its middle, since long values such as paths often differ only at their ends. */
    static String abridged(String text, int length) {
        int end = length / 2;
        return text.length() <= length
                ? text
                : HtmlBuilder.shortened(text, length - end) + text.substring(text.length() - end);
    }

    /** The mean of a leader's reruns and their standard deviation, as {@code 0.11 ± 0.02}. */
    public static String spread(Confirmation confirmation) {
        double deviation = confirmation.deviation();
        return brief(confirmation.mean())
                + (Double.isNaN(deviation) ? "" : " ± " + NumberText.rounded(deviation, new MathContext(2)));
    }

    /** Parameters as {@code lr=0.01 layers=3}. */
    public static String assignments(Map<String, @Nullable Object> parameters) {
        return parameters.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + brief(parameter.getValue()))
                .collect(Collectors.joining(" "));
    }
}
