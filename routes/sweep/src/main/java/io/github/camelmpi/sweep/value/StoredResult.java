package io.github.camelmpi.sweep.value;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable map that is a JSON object in a file, and is in memory only while it is used. Any thread may read it. */
public final class StoredResult extends AbstractMap<String, @Nullable Object> {

    private final Path file;
    private final long offset;
    private final int length;
    private final int checksum;
    private volatile WeakReference<@Nullable Map<String, @Nullable Object>> loaded = new WeakReference<>(null);

    /** @param json what the file holds at that offset */
    public StoredResult(Path file, long offset, byte[] json) {
        this.file = file.toAbsolutePath();
        this.offset = offset;
        length = json.length;
        checksum = Arrays.hashCode(json);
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
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] json = new byte[length];
            in.seek(offset);
            in.readFully(json);
            if (Arrays.hashCode(json) != checksum) {
                throw new IOException("its content differs");
            }
            return json;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "this trial's result is kept only in " + file + ", which was moved or changed: " + e, e);
        }
    }
}
