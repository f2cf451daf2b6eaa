package io.github.camelmpi.campaign;

import io.github.camelmpi.support.Checksums;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.TaskDescription;
import io.github.camelmpi.world.TaskSpec;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names a campaign's tasks by their input and their command. Neither the order of an input's fields nor the spaces in its
 * JSON count. Equal inputs are told apart by how many came before, so each of them runs. Journals hold these keys, so what
 * goes into them cannot change.
 */
final class TaskKeys {
    /** Headers by which a broker or a tracer describes one delivery of a message. */
    private static final Pattern OF_THE_DELIVERY = Pattern.compile(
            "(?i)JMS.*|_+AMQ.*|(kafka|rabbitmq)\\..*|x-(delivery-count|death.*)|breadcrumbId|trace(parent|state)");

    private static final JsonWriter WRITER = new JsonWriter(Payloads::text);
    private static final int KEY_BYTES = 16;

    /** Beyond this, only the input's size is shown in tables. */
    private static final int LARGEST_SHOWN = 32 << 10;

    /**
     * One input's key, in hexadecimal.
     *
     * @param shown the input as JSON, for people
     */
    record Keyed(String key, byte[] shown) {}

    private final MessageDigest digest = Checksums.sha256();
    private final Long2LongHashMap occurrences = new Long2LongHashMap(0);
    private final boolean jsonText;
    private final byte[] command;

    TaskKeys(TaskDescription task, TaskSpec spec) {
        jsonText = task.jsonText();
        Map<String, Object> headers = new HashMap<>(spec.headers());
        // A program sees no header, but its input is read in their charset.
        headers.keySet()
                .removeIf(name -> task.commandLine() != null
                        ? !name.equals(Headers.CHARSET)
                        : OF_THE_DELIVERY.matcher(name).matches());
        command = digest.digest(Payloads.encode(
                List.of(task.settings(), spec.ranksPerTask(), spec.mpiRanks().orElse(0), sorted(headers))));
    }

    /** The first half of a key, which is enough to find it by. */
    static long shortForm(String key) {
        return HexFormat.fromHexDigitsToLong(key, 0, KEY_BYTES);
    }

    /** @throws io.github.camelmpi.api.PayloadException if the input cannot travel */
    Keyed next(@Nullable Object input) {
        byte[] json = jsonText ? asJson(input) : null;
        if (json != null) {
            return new Keyed(
                    key(WRITER.of(sorted(JsonReader.literal(json)))),
                    json.length <= LARGEST_SHOWN ? json : sizeOf(json));
        }
        byte[] encoded = Payloads.encode(input);
        Object plain = Payloads.decode(encoded);
        Object shown = jsonText && plain instanceof byte[] text ? new String(text, StandardCharsets.UTF_8) : plain;
        return new Keyed(
                key(Payloads.encode(sorted(plain))),
                encoded.length <= LARGEST_SHOWN ? WRITER.of(shown) : sizeOf(encoded));
    }

    Keyed next(RefusedInput refused) {
        return new Keyed(key(refused.reason().getBytes(StandardCharsets.UTF_8)), WRITER.of(Map.of()));
    }

    private String key(byte[] input) {
        digest.update(command);
        ByteBuffer hash = ByteBuffer.wrap(digest.digest(input));
        long first = hash.getLong(0);
        long before = occurrences.get(first);
        occurrences.put(first, before + 1);
        return HexFormat.of().formatHex(hash.putLong(0, first + before).array(), 0, KEY_BYTES);
    }

    private static byte @Nullable [] asJson(@Nullable Object input) {
        try {
            if (input instanceof String text) {
                return JsonReader.compact(text.getBytes(StandardCharsets.UTF_8));
            }
            return input instanceof byte[] bytes ? JsonReader.compact(bytes) : null;
        } catch (JsonReader.Malformed refusedByTheRank) {
            return null;
        }
    }

    private static byte[] sizeOf(byte[] input) {
        return WRITER.of("(" + input.length + " bytes)");
    }

    private static @Nullable Object sorted(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(TaskKeys::sorted).toList();
        }
        if (!(value instanceof Map<?, ?> fields)) {
            return value;
        }
        Map<@Nullable Object, @Nullable Object> inOrder = new LinkedHashMap<>();
        fields.entrySet().stream()
                .sorted(Comparator.comparing(field -> String.valueOf(field.getKey())))
                .forEach(field -> inOrder.put(field.getKey(), sorted(field.getValue())));
        return inOrder;
    }
}
