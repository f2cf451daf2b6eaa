package io.github.camelmpi.sweep.value;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The different values of a categorical parameter, in order, each with its {@linkplain ChoiceForms#written written form}. */
public final class ChoiceList extends AbstractList<@Nullable Object> implements RandomAccess {

    private final List<@Nullable Object> values = new ArrayList<>();
    private final List<@Nullable Object> written = new ArrayList<>();
    private final Map<@Nullable Object, Integer> indices = new HashMap<>();
    private final List<?> untyped;

    /**
     * @param values of which a repeated one counts once
     * @param written the written form of each
     * @param untyped what the user listed, if no type was declared; else empty
     */
    public ChoiceList(List<?> values, List<?> written, List<?> untyped) {
        for (int i = 0; i < values.size(); i++) {
            if (indices.putIfAbsent(values.get(i), indices.size()) == null) {
                this.values.add(values.get(i));
                this.written.add(written.get(i));
            }
        }
        this.untyped = untyped.stream().toList();
    }

    /** The written form of a choice; anything else as it is. */
    public @Nullable Object written(@Nullable Object value) {
        int index = indexOf(value);
        return index < 0 ? value : written.get(index);
    }

    public List<@Nullable Object> written() {
        return written.stream().toList();
    }

    public List<?> untyped() {
        return untyped;
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public int indexOf(@Nullable Object value) {
        return indices.getOrDefault(value, -1);
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return indices.containsKey(value);
    }
}
