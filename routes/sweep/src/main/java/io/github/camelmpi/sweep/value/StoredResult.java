package io.github.camelmpi.sweep.value;

import io.github.camelmpi.journal.JournalSlice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable map that is a JSON object in a journal, and is in memory only while it is used. Any thread may read it. */
public final class StoredResult extends AbstractMap<String, @Nullable Object> {

    private final JournalSlice json;
    private volatile WeakReference<@Nullable Map<String, @Nullable Object>> loaded = new WeakReference<>(null);

    public StoredResult(JournalSlice json) {
        this.json = json;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return fields().entrySet();
    }

    @Override
    public Set<String> keySet() {
        return Collections.unmodifiableSet(JsonValues.names(read()));
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        return fields().get(name);
    }

    private Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = loaded.get();
        if (fields == null) {
            fields = Collections.unmodifiableMap(JsonValues.result(read()));
            loaded = new WeakReference<>(fields);
        }
        return fields;
    }

    private byte[] read() {
        try {
            return json.read();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "this trial's result is kept only in " + json.file() + ", which was moved or changed: " + e, e);
        }
    }
}
