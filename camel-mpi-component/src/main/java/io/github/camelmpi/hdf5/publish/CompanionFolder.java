package io.github.camelmpi.hdf5.publish;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.support.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder of a file's {@link Companions}, as publishing changes it. */
public record CompanionFolder(Path file) {

    /** The end of the name of the file that tells a segment's free rows. */
    public static final String FREE_LIST = ".free";

    private static final Logger LOG = LoggerFactory.getLogger(CompanionFolder.class);

    /** Lists the companions that only replaced versions of the file need. */
    private static final String UNUSED = "unused";

    /** Where the ranks leave a draft's new companions. */
    public static Path arrivals(Path staging) {
        return staging.resolve("companions");
    }

    /** Moves a draft's new companions in, and notes each in {@code moved}. */
    void receive(Path staging, Optional<String> permissions, boolean sync, List<Path> moved) throws IOException {
        if (!Files.isDirectory(arrivals(staging))) {
            return;
        }
        Path folder = Companions.folder(file);
        try (Stream<Path> arrivals = Files.list(arrivals(staging))) {
            for (Path arrival : arrivals.toList()) {
                if (permissions.isPresent() && !arrival.getFileName().toString().startsWith(Companions.BASE)) {
                    Files.setPosixFilePermissions(arrival, PosixFilePermissions.fromString(permissions.get()));
                }
                moved.add(Files.move(
                        arrival, Files.createDirectories(folder).resolve(arrival.getFileName()), ATOMIC_MOVE));
            }
        }
        if (sync && !moved.isEmpty()) {
            TargetFile.sync(folder);
            TargetFile.sync(Objects.requireNonNull(file.getParent()));
        }
    }

    /** Removes those of a draft that was not published. */
    void withdraw(List<Path> moved) {
        moved.forEach(companion -> companion.toFile().delete());
        if (!moved.isEmpty()) {
            Companions.folder(file).toFile().delete();
        }
    }

    /** Removes the companions of a version that has been replaced by one without any. Never fails. */
    void discard(Companions replaced) {
        String own = Companions.folder(file).getFileName() + "/";
        List<String> ours =
                replaced.names().stream().filter(name -> name.startsWith(own)).toList();
        replaced.names().stream()
                .filter(name -> !ours.contains(name))
                .map(name -> name.substring(0, name.indexOf('/')))
                .distinct()
                .forEach(folder -> LOG.warn(
                        "{} no longer needs {}. That is kept, as it was made for a file of another name",
                        file,
                        folder));
        try {
            if (!ours.isEmpty()) {
                Files.write(unused(), ours, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                removeUnused()
                        .ifPresent(reader -> LOG.warn(
                                "{} is kept for process {}, which still reads an earlier version of {}. The next write or pack of that file removes it",
                                Companions.folder(file),
                                reader,
                                file));
            }
        } catch (IOException e) {
            LOG.warn(
                    "{} is written, but {} cannot be removed: {}", file, Companions.folder(file), FileErrors.reason(e));
        }
    }

    /** Does nothing while a process has a replaced version open, since h5py would give it zeros. Returns its id. */
    Optional<Long> removeUnused() throws IOException {
        if (!Files.exists(unused())) {
            return Optional.empty();
        }
        Optional<Long> reader = ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(this::readsReplacedVersion)
                .findFirst();
        if (reader.isEmpty()) {
            List<String> needed = Companions.of(file).names();
            for (String name : Files.readAllLines(unused())) {
                Path companion = Companions.folder(file).resolve(name.substring(name.lastIndexOf('/') + 1));
                if (!needed.contains(name) && Files.isRegularFile(companion)) {
                    Files.deleteIfExists(companion.resolveSibling(companion.getFileName() + FREE_LIST));
                    Files.deleteIfExists(companion);
                }
            }
            Files.deleteIfExists(unused());
            Companions.folder(file).toFile().delete();
        }
        return reader;
    }

    private boolean readsReplacedVersion(long pid) {
        File[] descriptors = Objects.requireNonNullElse(new File("/proc/" + pid + "/fd").listFiles(), new File[0]);
        return Arrays.stream(descriptors).anyMatch(descriptor -> {
            try {
                return Files.readSymbolicLink(descriptor.toPath()).toString().equals(file + " (deleted)");
            } catch (IOException closedMeanwhile) {
                return false;
            }
        });
    }

    private Path unused() {
        return Companions.folder(file).resolve(UNUSED);
    }
}
