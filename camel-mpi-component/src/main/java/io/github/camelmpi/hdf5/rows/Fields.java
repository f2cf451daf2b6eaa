package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.wire.payload.RecordType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes records, beans and maps apart. */
public final class Fields {

    private Fields() {}

    /** The fields of a value by name, or null if it is not made of fields. */
    public static @Nullable Map<?, ?> of(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        if (value instanceof Record) {
            // By its accessors, since a conversion would lose the types of its numbers and times.
            return RecordType.of(value.getClass()).components(value);
        }
        boolean bean = value != null && !Cells.isSingle(value) && !Cells.isSequence(value) && Payloads.isBean(value);
        return bean ? Binding.bind(value, Map.class) : null;
    }
}
