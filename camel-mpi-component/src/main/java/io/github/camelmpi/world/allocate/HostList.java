package io.github.camelmpi.world.allocate;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.TextDecoder;
import io.github.camelmpi.support.machine.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The machines of the option {@code hosts} or {@code hostFile}.
 *
 * @param slots how many ranks each takes, in the order given
 */
public record HostList(Map<String, Integer> slots) {

    public static final HostList NONE = new HostList(Map.of());

    private static final int MAX_FILE_BYTES = 16 << 20;
    private static final int MAX_SLOTS = 1 << 24;
    private static final Pattern ENTRY = Pattern.compile(
            "(\\w[\\w.@-]*)(?::(\\d{1,6})|\\h+(?:slots|cpu|count)\\h*=\\h*(\\d{1,6}))?(?:\\h+max[-_]slots\\h*=\\h*\\d+)?",
            Pattern.CASE_INSENSITIVE);

    /** Reads {@code node1:4,node2}. */
    public static HostList parse(String list) {
        Map<String, Integer> slots = new LinkedHashMap<>();
        for (String entry : list.split(",")) {
            add(slots, entry, "hosts", "node1 or node1:4");
        }
        return checked(slots, "hosts");
    }

    /** Reads Open MPI's host files, and those of PBS and MPICH, which repeat a name or add {@code :4}. */
    public static HostList read(Path file) {
        Map<String, Integer> slots = new LinkedHashMap<>();
        List<String> lines = text(file).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            add(slots, lines.get(i).replaceFirst("#.*", ""), file + " line " + (i + 1), "node1 or node1 slots=4");
        }
        return checked(slots, file.toString());
    }

    public boolean isEmpty() {
        return slots.isEmpty();
    }

    public int totalSlots() {
        return slots.values().stream().mapToInt(Integer::intValue).sum();
    }

    boolean areAllThisMachine() {
        return List.of("localhost", "127.0.0.1", Machine.name()).containsAll(slots.keySet());
    }

    private static void add(Map<String, Integer> slots, String text, String where, String example) {
        String entry = text.replaceAll("\\h", " ").strip();
        if (entry.isEmpty()) {
            return;
        }
        Matcher host = ENTRY.matcher(entry);
        int count = 0;
        if (host.matches()) {
            String given = host.group(2) != null ? host.group(2) : host.group(3);
            count = given == null ? 1 : Integer.parseInt(given);
        }
        if (count == 0) {
            String shown = entry.substring(0, Math.min(entry.length(), 80)).replaceAll("\\p{Cntrl}", "?");
            throw new InvalidInputException(where + ": \"" + shown + "\" is not a host; expected " + example);
        }
        slots.merge(host.group(1), count, (before, more) -> Math.min(before + more, MAX_SLOTS + 1));
    }

    private static HostList checked(Map<String, Integer> slots, String where) {
        if (slots.isEmpty()) {
            throw new InvalidInputException(where + " names no host");
        }
        if (slots.values().stream().mapToLong(Integer::longValue).sum() > MAX_SLOTS) {
            throw new InvalidInputException(where + " has more than " + MAX_SLOTS + " slots");
        }
        return new HostList(slots);
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes =
                    TextDecoder.readAtMost(in, MAX_FILE_BYTES, "the host file " + file + " is larger than 16 MiB");
            // Files that were joined have a mark in the middle.
            return TextDecoder.decode("the host file " + file, bytes).replace("\uFEFF", "");
        } catch (NoSuchFileException e) {
            throw new InvalidInputException("the host file " + file + " does not exist", e);
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the host file " + file + ": " + e.getMessage(), e);
        }
    }
}
