package io.github.camelmpi.report;

import io.github.camelmpi.support.ControlCharacters;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** HTML under construction. Templates are ours and go in as they are; every value is escaped, so text stays text. */
public final class HtmlBuilder {

    private final StringBuilder html = new StringBuilder();

    /** Adds a template, with each {@code {}} replaced by the next value. A double is a coordinate, to a tenth. */
    public HtmlBuilder add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int slot = template.indexOf("{}", from);
            html.append(template, from, slot);
            append(value);
            from = slot + 2;
        }
        html.append(template, from, template.length());
        return this;
    }

    private void append(@Nullable Object value) {
        if (value instanceof HtmlBuilder nested) {
            html.append(nested.html);
        } else if (value instanceof Double coordinate) {
            html.append(Math.round(coordinate * 10) / 10.0);
        } else {
            html.append(StringEscapeUtils.escapeXml10(ControlCharacters.escape(String.valueOf(value))));
        }
    }

    /** Text cut to a length, with an ellipsis if it was longer. */
    public static String shortened(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length - 1) + "…";
    }

    @Override
    public String toString() {
        return html.toString();
    }
}
