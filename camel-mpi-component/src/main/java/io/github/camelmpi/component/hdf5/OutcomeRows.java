package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.hdf5.rows.Columns;
import io.github.camelmpi.hdf5.rows.FieldValues;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.wire.payload.Optionals;
import io.github.camelmpi.world.Outcome;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scatter's outcomes into rows of one shape, and passes other elements through. A missing result is the first
 * result with blanks in place of its values, so outcomes that come before any result wait for one.
 */
final class OutcomeRows implements Iterator<@Nullable Object> {
    private final Iterator<?> elements;
    private final ColumnOptions options;
    private final Queue<Outcome> waiting = new ArrayDeque<>();
    private boolean searched;
    private @Nullable Object blank;

    OutcomeRows(Iterator<?> elements, ColumnOptions options) {
        this.elements = elements;
        this.options = options;
    }

    @Override
    public boolean hasNext() {
        return !waiting.isEmpty() || elements.hasNext();
    }

    @Override
    public @Nullable Object next() {
        Object element = waiting.isEmpty() ? elements.next() : waiting.remove();
        if (!(element instanceof Outcome outcome)) {
            return element;
        }
        if (!searched) {
            findBlank(outcome);
        }
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("index", outcome.index());
        row.put("status", outcome.status().label());
        row.put("duration_ms", outcome.durationNanos() / 1e6);
        row.put("host", fitted("host", outcome.host()));
        row.put("attempt", outcome.attempt());
        row.put(
                "error",
                outcome instanceof Outcome.Failure failure
                        ? fitted("error", ErrorTally.headline(failure.reason()))
                        : "");
        Object result = hasResult(outcome) ? outcome.get() : blank;
        if (result != null) {
            row.put("result", result);
        }
        return row;
    }

    private void findBlank(Outcome first) {
        searched = true;
        Outcome last = first;
        while (!hasResult(last) && elements.hasNext()) {
            if (!(elements.next() instanceof Outcome next)) {
                throw new InvalidInputException("cannot write a body in which only some elements are outcomes");
            }
            waiting.add(next);
            last = next;
        }
        blank = hasResult(last) ? blank(last.get()) : null;
    }

    private static boolean hasResult(Outcome outcome) {
        return outcome instanceof Outcome.Success success && success.value() != null;
    }

    /** NaN, 0, false, no text or the epoch, in the value's own shape and types. */
    private static @Nullable Object blank(@Nullable Object given) {
        Object value = Optionals.unwrap(given);
        Map<?, ?> fields = Columns.fieldsOf(value);
        if (fields != null) {
            Map<Object, @Nullable Object> blanks = new LinkedHashMap<>();
            fields.forEach((name, field) -> blanks.put(name, blank(field)));
            return blanks;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(OutcomeRows::blank).toList();
        }
        if (value instanceof Object[] items) {
            return blank(Arrays.asList(items));
        }
        return value == null ? null : FieldValues.blank(value);
    }

    /** The start of a text, as far as its column has room. */
    private String fitted(String field, String text) {
        int width = options.chosenType(List.of(field)).map(Hdf5Type::bytes).orElse(options.textWidth());
        ByteBuffer room = ByteBuffer.allocate(width);
        CharBuffer characters = CharBuffer.wrap(text);
        StandardCharsets.UTF_8.newEncoder().encode(characters, room, true);
        return text.substring(0, characters.position());
    }
}
