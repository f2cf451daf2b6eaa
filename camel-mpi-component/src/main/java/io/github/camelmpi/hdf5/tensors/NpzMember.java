package io.github.camelmpi.hdf5.tensors;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * One array of an {@code .npz} file, which is a zip archive.
 *
 * @param start where its stored bytes begin in the archive
 * @param unpacked the file that takes its bytes if they are compressed
 */
public record NpzMember(Path archive, String name, long start, long bytes, long crc, Optional<Path> unpacked) {

    /** Adds an archive's arrays to a model. */
    static void readAll(Path archive, Path scratch, Model model) {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
            if (entries.stream().anyMatch(entry -> entry.getName().endsWith(".pkl"))) {
                throw ModelFiles.pickled(archive);
            }
            for (ZipArchiveEntry entry : entries) {
                String where = archive + ", member " + entry.getName() + ",";
                if (entry.isDirectory()) {
                    continue;
                }
                if (entry.getMethod() != ZipArchiveEntry.STORED && entry.getMethod() != ZipArchiveEntry.DEFLATED) {
                    throw new InvalidInputException(where + " is compressed in a way that NumPy does not use");
                }
                Optional<Path> unpacked = entry.getMethod() == ZipArchiveEntry.STORED
                        ? Optional.empty()
                        : Optional.of(
                                scratch.resolve("member-" + model.members().size()));
                try (InputStream in = zip.getInputStream(entry)) {
                    StoredTensor tensor = NpyHeader.read(
                            in, entry.getName().replaceFirst("\\.npy$", ""), archive, where, entry.getSize());
                    model.tensors()
                            .add(
                                    unpacked.isPresent()
                                            ? tensor.at(unpacked.get(), tensor.offset())
                                            : tensor.at(archive, entry.getDataOffset() + tensor.offset()));
                }
                model.members()
                        .add(new NpzMember(
                                archive,
                                entry.getName(),
                                entry.getDataOffset(),
                                entry.getSize(),
                                entry.getCrc(),
                                unpacked));
            }
        } catch (IOException e) {
            throw new InvalidInputException(
                    archive + " is cut short or damaged: "
                            + ExceptionUtils.getRootCause(e).getMessage(),
                    e);
        }
    }

    /** Checks its checksum, and unpacks it if it is compressed. */
    public void prepare() {
        Inflater inflater = new Inflater(true);
        try (FileChannel channel = FileChannel.open(archive);
                OutputStream out = unpacked.isPresent()
                        ? Files.newOutputStream(unpacked.get())
                        : OutputStream.nullOutputStream()) {
            InputStream stored = Channels.newInputStream(channel.position(start));
            CheckedInputStream plain = new CheckedInputStream(
                    unpacked.isPresent() ? new InflaterInputStream(stored, inflater, 1 << 16) : stored, new CRC32());
            if (IOUtils.copyLarge(plain, out, 0, bytes, new byte[1 << 20]) != bytes
                    || plain.getChecksum().getValue() != crc) {
                throw new ZipException("its checksum is wrong");
            }
        } catch (ZipException | EOFException e) {
            throw new InvalidInputException(archive + ", member " + name + ", is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new MpiException("cannot unpack " + name + " of " + archive + ": " + FileErrors.reason(e), e);
        } finally {
            inflater.end();
        }
    }
}
