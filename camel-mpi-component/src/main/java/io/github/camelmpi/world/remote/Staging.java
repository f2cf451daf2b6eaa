package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.Checksums;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.world.launch.CodeSnapshot;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** What a world's cluster needs of the host: its code, and the files that the user names. Each is known by its content. */
public final class Staging implements AutoCloseable {

    private static final int MOST_FILES = 10_000;

    /**
     * @param name its SHA-256 and any suffix
     * @param place for a user's file, its path relative to the ranks' working directory
     */
    record Item(String name, Path file, long size, @Nullable Path place) {}

    private final CodeSnapshot code;
    private final List<Path> named;
    private @Nullable List<Item> jars;

    /** @param named the result of {@link #named} */
    public Staging(CodeSnapshot code, List<Path> named) {
        this.code = code;
        this.named = named;
    }

    /** The files of the option {@code stage}, with those in its folders. */
    public static List<Path> named(@Nullable String option) {
        List<Path> files = new ArrayList<>();
        for (String entry : Objects.requireNonNullElse(option, "").split(",", -1)) {
            if (!entry.isBlank()) {
                files.addAll(filesIn(Path.of(entry.strip()), MOST_FILES + 1 - files.size()));
            }
            if (files.size() > MOST_FILES) {
                throw new InvalidInputException("stage names more than 10,000 files; copy large data with rsync");
            }
        }
        return files;
    }

    /** Where a path of the host goes, relative to the ranks' working directory. */
    public static Path relative(Path onHost) {
        Path here = Path.of("").toAbsolutePath();
        Path path = onHost.toAbsolutePath().normalize();
        return (path.startsWith(here) ? here : Objects.requireNonNull(path.getRoot())).relativize(path);
    }

    /** The class path, with each folder as a jar. */
    synchronized List<Item> jars() throws IOException {
        if (jars == null) {
            List<Item> items = new ArrayList<>();
            for (Path entry : code.copies()) {
                items.add(item(Files.isDirectory(entry) ? pack(entry) : entry, ".jar", null));
            }
            jars = List.copyOf(items);
        }
        return jars;
    }

    /** The user's files as they are now. */
    List<Item> files() throws IOException {
        List<Item> items = new ArrayList<>();
        for (Path file : named) {
            items.add(item(file, "", relative(file)));
        }
        return items;
    }

    Optional<Path> temporaryFolder() {
        return code.temporaryFolder();
    }

    @Override
    public void close() {
        code.close();
    }

    private static List<Path> filesIn(Path path, int most) {
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile).limit(most).sorted().toList();
        } catch (IOException e) {
            throw new InvalidInputException("stage: cannot read " + path + ": " + FileErrors.reason(e), e);
        } catch (UncheckedIOException e) {
            throw new InvalidInputException("stage: cannot read " + e.getMessage(), e);
        }
    }

    private static Item item(Path file, String suffix, @Nullable Path place) throws IOException {
        return new Item(Checksums.sha256(file) + suffix, file, Files.size(file), place);
    }

    /** The same files give the same jar. */
    private static Path pack(Path folder) throws IOException {
        Path jar = folder.resolveSibling(folder.getFileName() + "-packed.jar");
        try (Stream<Path> all = Files.walk(folder);
                ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (Path path : all.skip(1).sorted().toList()) {
                ZipEntry entry = new ZipEntry(folder.relativize(path) + (Files.isDirectory(path) ? "/" : ""));
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                if (!entry.isDirectory()) {
                    Files.copy(path, zip);
                }
            }
        }
        return jar;
    }
}
