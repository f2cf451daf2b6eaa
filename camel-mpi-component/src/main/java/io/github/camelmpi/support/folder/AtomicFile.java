package io.github.camelmpi.support.folder;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file so that, whenever the process or the machine dies, it holds the old content or all of the new. */
public final class AtomicFile {

    /** Writes a file's text. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    private interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** For one writer at a time: the temporary name is fixed, so that what a killed process left is used up. */
    public static void write(Path file, Content content) throws IOException {
        replace(file, bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8), 1 << 16);
            content.writeTo(out);
            out.flush();
        });
    }

    public static void write(Path file, byte[] content) throws IOException {
        replace(file, bytes -> bytes.write(content));
    }

    private static void replace(Path file, Bytes content) throws IOException {
        Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
        try {
            // Files names a failure by its type, but only the stream can sync on an interrupted thread.
            Files.newOutputStream(partial).close();
            try (FileOutputStream bytes = new FileOutputStream(partial.toFile())) {
                content.writeTo(bytes);
                bytes.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
