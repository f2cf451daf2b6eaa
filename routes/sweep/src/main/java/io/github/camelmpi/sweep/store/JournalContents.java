package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.JsonValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole entries of a journal.
 *
 * @param length how many bytes they take; whatever follows is a torn record
 */
record JournalContents(List<JournalEntry> entries, long length) {

    /**
     * Reads a journal from its start. A crash can only damage the end, so damage that whole entries follow is refused:
     * cutting there would lose finished trials.
     */
    static JournalContents read(RandomAccessFile file, Path path, ResultBudget memory) throws IOException {
        Lines lines = new Lines(path, memory);
        byte[] block = new byte[1 << 16];
        file.seek(0);
        for (int count = file.read(block); count > 0; count = file.read(block)) {
            lines.accept(block, count);
        }
        if (!lines.beginAsAJournal()) {
            throw new InvalidInputException(path + " is not a sweep's journal; move it away, or use another folder");
        }
        return new JournalContents(lines.entries, lines.wholeBytes);
    }

    private static final class Lines {
        private final Path path;
        private final ResultBudget memory;
        private final List<JournalEntry> entries = new ArrayList<>();
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private long wholeBytes;
        private int number;
        private int firstDamaged;

        Lines(Path path, ResultBudget memory) {
            this.path = path;
            this.memory = memory;
        }

        void accept(byte[] block, int count) {
            int from = 0;
            for (int i = 0; i < count; i++) {
                if (block[i] == '\n') {
                    line.write(block, from, i + 1 - from);
                    from = i + 1;
                    endLine();
                }
            }
            line.write(block, from, count - from);
        }

        boolean beginAsAJournal() {
            if (number > 0) {
                return firstDamaged != 1 && entries.get(0) instanceof JournalEntry.Header;
            }
            String torn = line.toString(StandardCharsets.UTF_8).replace("\0", "");
            return torn.startsWith(JournalFormat.OPENING) || JournalFormat.OPENING.startsWith(torn);
        }

        private Map<String, @Nullable Object> result(int from, byte[] json) {
            return memory.standIn(wholeBytes + from, json).orElseGet(() -> JsonValues.result(json));
        }

        private void endLine() {
            number++;
            try {
                entries.add(JournalFormat.decode(line.toByteArray(), this::result));
            } catch (IOException | UncheckedIOException damaged) {
                firstDamaged = firstDamaged == 0 ? number : firstDamaged;
                line.reset();
                return;
            } catch (InvalidInputException newer) {
                throw new InvalidInputException("cannot read " + path + ": " + newer.getMessage(), newer);
            }
            if (firstDamaged > 0) {
                throw new InvalidInputException(path + " line " + firstDamaged
                        + " is damaged; restore the file, or delete that line to go on without it");
            }
            wholeBytes += line.size();
            line.reset();
        }
    }
}
