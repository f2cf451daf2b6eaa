package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.Futures;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy of the application's classes as they were when its world was made, so that every launch runs one version. It
 * is taken in the background. The host's own jars are used in place for as long as they stay the same, since a class
 * data archive knows them by path; so a first launch need not wait for their copies.
 */
public final class CodeSnapshot implements RankCode {

    private static final Logger LOG = LoggerFactory.getLogger(CodeSnapshot.class);

    /** A larger folder on a class path is someone's working directory. */
    private static final int MOST_FILES = 20_000;

    private static final long MOST_BYTES = 256 << 20;

    /** Tells a file from itself after a change. */
    private record Stamp(@Nullable Object key, FileTime modified, long size) {

        static Optional<Stamp> of(Path file) {
            try {
                BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
                return Optional.of(new Stamp(now.fileKey(), now.lastModifiedTime(), now.size()));
            } catch (IOException gone) {
                return Optional.empty();
            }
        }
    }

    /** @param stamp is there if the original may be used while it has this stamp */
    private record Part(Path original, Optional<Stamp> stamp, CompletableFuture<Path> copy) {}

    private final CompletableFuture<List<Part>> parts = new CompletableFuture<>();
    private final Thread copier;
    private volatile @Nullable LaunchDirectory folder;
    private volatile boolean closed;

    /** @param shared a folder that other machines see, if they need the copy */
    public CodeSnapshot(ClassPath classPath, @Nullable Path shared) {
        copier = Daemons.start("camel-mpi-snapshot", () -> take(classPath, shared));
    }

    @Override
    public List<Path> classPath() {
        return Futures.await(parts).stream()
                .map(part -> part.stamp().isPresent() && part.stamp().equals(Stamp.of(part.original()))
                        ? part.original()
                        : Futures.await(part.copy()))
                .toList();
    }

    /** The class path as files that do not change. */
    public List<Path> copies() {
        List<Path> copies = new ArrayList<>();
        for (Part part : Futures.await(parts)) {
            copies.add(Futures.await(part.copy()));
            if (part.original().equals(part.copy().join())) {
                throw new InvalidInputException(tooLarge(part.original()) + "; name only classes and jars");
            }
        }
        return copies;
    }

    @Override
    public Optional<Path> temporaryFolder() {
        return Optional.ofNullable(folder).map(LaunchDirectory::path);
    }

    @Override
    public void close() {
        closed = true;
        try {
            copier.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Optional.ofNullable(folder).ifPresent(LaunchDirectory::close);
    }

    private void take(ClassPath classPath, @Nullable Path shared) {
        List<Part> all = new ArrayList<>();
        try {
            LaunchDirectory into = shared == null ? LaunchDirectory.create() : LaunchDirectory.createShared(shared);
            folder = into;
            for (ClassPath.Entry entry : classPath.entries()) {
                all.add(begin(entry, classPath.isOfTheHost(entry), into, all.size()));
            }
            parts.complete(all);
            for (int number = 0; number < all.size(); number++) {
                copyHostsJar(all.get(number), into.path().resolve(number + ".jar"));
            }
        } catch (RuntimeException e) {
            parts.completeExceptionally(e);
        }
    }

    private static Part begin(ClassPath.Entry entry, boolean ofTheHost, LaunchDirectory into, int number) {
        Path file = entry.file();
        if (ofTheHost && entry.inner().isEmpty() && Files.isRegularFile(file)) {
            return new Part(file, Stamp.of(file), new CompletableFuture<>());
        }
        Path target = into.path().resolve(Integer.toString(number));
        try {
            Path copy = !entry.inner().isEmpty()
                    ? ClassPath.unpack(entry, target)
                    : Files.isDirectory(file)
                            ? copyFolder(file, target)
                            : Files.copy(
                                    file,
                                    Files.createDirectory(target)
                                            .resolve(file.getFileName()
                                                    .toString()
                                                    .replace(':', '_')));
            return new Part(file, Optional.empty(), CompletableFuture.completedFuture(copy));
        } catch (IOException e) {
            throw into.unusable(e);
        }
    }

    /** A failure matters only once the copy is needed. */
    private void copyHostsJar(Part part, Path target) {
        try {
            if (!part.copy().isDone() && !closed) {
                Files.copy(part.original(), target);
                if (part.stamp().equals(Stamp.of(part.original()))) {
                    part.copy().complete(target);
                }
            }
        } catch (IOException e) {
            part.copy()
                    .completeExceptionally(new WorldUnavailableException(
                            "cannot keep a copy of " + part.original() + " in " + target.getParent() + ": "
                                    + FileErrors.reason(e),
                            e));
        }
        if (!part.copy().isDone()) {
            part.copy()
                    .completeExceptionally(new WorldUnavailableException(
                            part.original() + " changed as the application started; start it again"));
        }
    }

    private static Path copyFolder(Path folder, Path target) throws IOException {
        List<Path> files = new ArrayList<>();
        if (!list(folder, files, new HashSet<>())
                || files.stream().mapToLong(file -> file.toFile().length()).sum() > MOST_BYTES) {
            LOG.warn("{}, so a relaunch sees any change in it", tooLarge(folder));
            return folder;
        }
        Files.createDirectory(target);
        for (Path file : files) {
            Path copy = target.resolve(folder.relativize(file));
            Files.createDirectories(copy.resolveSibling(""));
            try {
                Files.copy(file, copy);
            } catch (NoSuchFileException | AccessDeniedException noClass) {
                LOG.debug("Leaving out {}", file, noClass);
            }
        }
        return target;
    }

    /** Collects the files below a folder, and tells whether there are few enough. */
    private static boolean list(Path folder, List<Path> files, Set<Path> seen) throws IOException {
        File[] children = folder.toFile().listFiles();
        if (children == null || !seen.add(folder.toRealPath())) {
            return true;
        }
        for (File child : children) {
            if (child.isFile()) {
                files.add(child.toPath());
            }
            if (files.size() + seen.size() > MOST_FILES || !list(child.toPath(), files, seen)) {
                return false;
            }
        }
        return true;
    }

    private static String tooLarge(Path folder) {
        return "the folder " + folder + " on the class path is too large to copy (over 20,000 files or 256 MiB)";
    }
}
