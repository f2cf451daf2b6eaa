package io.github.camelmpi.journal;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a journal records. Its first line says so, and in which version: {@code {"entry":"sweep","format":2,...}}.
 *
 * @param name what that line and messages call it
 * @param newestFormat the highest version that can be read
 */
public record JournalType(String name, int newestFormat) {

    /** The first line of a journal in that format, to which its owner may add fields. */
    public Map<String, Object> header(int format) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("entry", name);
        fields.put("format", format);
        return fields;
    }
}
