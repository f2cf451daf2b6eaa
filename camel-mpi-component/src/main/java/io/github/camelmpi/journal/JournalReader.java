package io.github.camelmpi.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.InvalidInputException;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Reads a journal from its start. A crash can only damage the end, so damage that whole lines follow is refused:
 * cutting there would lose finished work.
 */
final class JournalReader {

    private final Path path;
    private final JournalType type;
    private final Journal.LineConsumer lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private long wholeBytes;
    private long number;
    private long firstDamaged;
    private boolean hasHeader;
    private boolean firstIsJson;

    JournalReader(Path path, JournalType type, Journal.LineConsumer lines) {
        this.path = path;
        this.type = type;
        this.lines = lines;
    }

    /** Returns how many bytes the whole lines take. */
    long read() throws IOException {
        try (InputStream in = new FileInputStream(path.toFile())) {
            byte[] block = new byte[1 << 16];
            for (int count = in.read(block); count > 0; count = in.read(block)) {
                split(block, count);
            }
        }
        if (number == 0 ? !isTornHeader() : firstDamaged == 1 || !hasHeader) {
            throw new InvalidInputException(
                    path + " is not a " + type.name() + "'s journal; move it away, or use another folder");
        }
        return wholeBytes;
    }

    private void split(byte[] block, int count) {
        int from = 0;
        for (int i = 0; i < count; i++) {
            if (block[i] == '\n') {
                line.write(block, from, i + 1 - from);
                from = i + 1;
                accept(line.toByteArray());
                line.reset();
            }
        }
        line.write(block, from, count - from);
    }

    private void accept(byte[] bytes) {
        try {
            if (++number == 1) {
                checkHeader(new ObjectMapper().readTree(bytes));
            }
            lines.accept(bytes, wholeBytes);
        } catch (IOException | UncheckedIOException damaged) {
            firstDamaged = firstDamaged == 0 ? number : firstDamaged;
            return;
        }
        if (firstDamaged > 0 && firstIsOurs()) {
            throw new InvalidInputException(path + " line " + firstDamaged
                    + " is damaged; restore the file, or delete that line to go on without it");
        }
        wholeBytes += bytes.length;
    }

    /** A first line that is whole JSON, and no header of this type, is another kind of journal's. */
    private boolean firstIsOurs() {
        return hasHeader || !firstIsJson;
    }

    private void checkHeader(JsonNode header) {
        firstIsJson = true;
        hasHeader = header.path("entry").asText().equals(type.name());
        int format = header.path("format").asInt();
        if (hasHeader && format > type.newestFormat()) {
            throw new InvalidInputException("cannot read " + path + ": it has format " + format + ", and this camel-mpi"
                    + " reads up to format " + type.newestFormat() + "; resume it with the version that wrote it");
        }
    }

    /** A power cut may leave zeros in place of what was written. */
    private boolean isTornHeader() {
        String torn = line.toString(StandardCharsets.UTF_8).replace("\0", "");
        String opening = "{\"entry\":\"" + type.name() + '"';
        return torn.startsWith(opening) || opening.startsWith(torn);
    }
}
