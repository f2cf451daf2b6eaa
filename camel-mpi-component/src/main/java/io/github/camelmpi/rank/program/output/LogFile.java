package io.github.camelmpi.rank.program.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Appends a stream to a file, which is made with the first byte. A log that cannot be written costs no result. */
public final class LogFile implements OutputSink {

    private final Path file;
    private @Nullable OutputStream out;
    private boolean broken;

    public LogFile(Path file) {
        this.file = file;
    }

    @Override
    public void accept(byte[] bytes, int length) {
        if (broken) {
            return;
        }
        try {
            if (out == null) {
                Files.createDirectories(file.getParent());
                out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            out.write(bytes, 0, length);
        } catch (IOException e) {
            giveUp(e);
        }
    }

    @Override
    public void end() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(IOException cause) {
        broken = true;
        LoggerFactory.getLogger(LogFile.class).warn("{} is incomplete: {}", file, cause.toString());
    }
}
