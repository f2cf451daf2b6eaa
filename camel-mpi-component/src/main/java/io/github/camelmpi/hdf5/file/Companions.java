package io.github.camelmpi.hdf5.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.InvalidInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files beside an extended file that hold its rows. The file lists them in its user block, the bytes before HDF5's
 * own, so that a host needs no HDF5 library to find them.
 *
 * @param names their paths, relative to the file's folder
 */
public record Companions(List<String> names) {

    public static final Companions NONE = new Companions(List.of());

    /** The start of the name of a companion that has room for more rows. */
    public static final String SEGMENT = "rows-";

    /** The start of the name of a companion that is the file as it was before it was extended. */
    public static final String BASE = "base-";

    private static final int FORMAT = 1;
    private static final String MARK = "camel-mpi extended file, format ";
    private static final int SMALLEST_BLOCK = 512;
    private static final Pattern NAME = Pattern.compile("[^/]+\\.parts/(rows|base)-[0-9a-f]{16}\\.h5");

    /** The folder into which a file's new companions go. */
    public static Path folder(Path file) {
        return file.resolveSibling(file.getFileName() + ".parts");
    }

    public static String newName(Path file, String kind) {
        if (file.getFileName().toString().contains("\n")) {
            throw new InvalidInputException("cannot extend " + file + ": its name has a line break");
        }
        String id = HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
        return folder(file).getFileName() + "/" + kind + id + ".h5";
    }

    /** Those that a file lists: none for an ordinary file, or where there is no file. */
    public static Companions of(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            if (!Arrays.equals(in.readNBytes(MARK.length()), MARK.getBytes(UTF_8))) {
                return NONE;
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
            String format = lines.readLine();
            if (!Integer.toString(FORMAT).equals(format)) {
                throw new InvalidInputException(file + " is an extended file of format " + format
                        + ", but this camel-mpi knows only format " + FORMAT);
            }
            List<String> names =
                    lines.lines().takeWhile(line -> !line.isEmpty()).toList();
            if (!names.stream().allMatch(NAME.asMatchPredicate())) {
                throw new InvalidInputException(file + " is damaged: the list of its companion files cannot be read");
            }
            return new Companions(names);
        } catch (NoSuchFileException absent) {
            return NONE;
        }
    }

    public Companions with(String name) {
        return names.contains(name)
                ? this
                : new Companions(Stream.concat(names.stream(), Stream.of(name)).toList());
    }

    /** Refuses a file of which one is missing, since other readers would give zeros for its rows. */
    public void checkPresent(Path file) {
        for (String name : names) {
            if (!Files.isRegularFile(file.resolveSibling(name))) {
                throw new InvalidInputException(file + " keeps rows in " + file.resolveSibling(name)
                        + ", which is missing; the folder must stay beside the file, under that name");
            }
        }
    }

    /** Refuses a file whose user block is another tool's, such as MATLAB's, since a new version would not have it. */
    public static void refuseOtherUserBlock(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(MARK.length()), ISO_8859_1);
            if (!start.equals(MARK) && !start.startsWith("\u0089HDF")) {
                throw new InvalidInputException(
                        file + " is not an HDF5 file, or begins with another tool's user block, which would be lost");
            }
        }
    }

    /** The list as a user block, whose size is a power of two. */
    public byte[] userBlock() {
        byte[] text = (MARK + FORMAT + "\n"
                        + names.stream().map(name -> name + "\n").collect(Collectors.joining()) + "\n")
                .getBytes(UTF_8);
        return Arrays.copyOf(text, Math.max(SMALLEST_BLOCK, Integer.highestOneBit(2 * text.length - 1)));
    }
}
