package io.github.camelmpi.installation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers what programs said for as long as their files stay the same, because ompi_info is as slow as a launch. An
 * entry is a line that identifies the programs, then one fact a line. A cache that cannot be used only costs time.
 *
 * @param setting what else their answers depend on
 */
public record CommandOutputCache(InstallationOptions options, List<Path> programs, String setting) {

    private static final Logger LOG = LoggerFactory.getLogger(CommandOutputCache.class);
    private static final String FORMAT = "1";

    public Optional<List<String>> read() {
        try {
            List<String> lines = Files.readAllLines(file());
            return lines.isEmpty() || !lines.get(0).equals(identity())
                    ? Optional.empty()
                    : Optional.of(lines.subList(1, lines.size()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public void write(List<String> facts) {
        try {
            List<String> lines = new ArrayList<>(List.of(identity()));
            lines.addAll(facts);
            Path draft = Files.createTempFile(Files.createDirectories(file().getParent()), "draft", "");
            try {
                Files.move(Files.write(draft, lines), file(), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            LOG.debug("Cannot remember what {} said", programs, e);
        }
    }

    private Path file() {
        String name = Integer.toHexString(programs.toString().hashCode());
        return options.cache().resolve("probes").resolve(name);
    }

    private String identity() throws IOException {
        List<Object> parts = new ArrayList<>(List.of(FORMAT, setting));
        for (Path program : programs) {
            BasicFileAttributes file = Files.readAttributes(program, BasicFileAttributes.class);
            parts.addAll(List.of(
                    program.toRealPath(), file.size(), file.lastModifiedTime().toMillis()));
        }
        return parts.toString();
    }
}
