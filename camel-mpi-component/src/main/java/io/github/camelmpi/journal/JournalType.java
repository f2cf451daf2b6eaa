package io.github.camelmpi.journal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * What a journal records. Its first line says so, and in which version: {@code {"entry":"sweep","format":2,...}}.
 *
 * @param name what that line and messages call it
 * @param newestFormat the highest version that can be read
 */
public record JournalType(String name, int newestFormat) {

    /** The first line of a journal in that format, to which its owner may add fields. */
    public ObjectNode header(int format) {
        return JsonNodeFactory.instance.objectNode().put("entry", name).put("format", format);
    }
}
