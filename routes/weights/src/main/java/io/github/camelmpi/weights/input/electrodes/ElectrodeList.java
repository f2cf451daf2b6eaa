package io.github.camelmpi.weights.input.electrodes;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.CsvHeader;
import io.github.camelmpi.weights.input.text.CsvTable;
import io.github.camelmpi.weights.input.text.DecimalParser;
import io.github.camelmpi.weights.input.text.InputFile;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.input.text.RecordCursor;
import io.github.camelmpi.weights.model.Electrode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The electrodes of an export, from CSV, JSON or a list, each with the place it came from for later errors. */
public final class ElectrodeList {

    private static final List<String> KNOWN =
            Stream.concat(Stream.of("name"), ElectrodeEntry.KEYS.stream()).toList();
    private static final int MAX_ELECTRODES = 100_000;
    private static final int MAX_JSON_BYTES = 64 << 20;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|\\[\\s*[{\\]])");

    /** NaN is let through to be refused by its key's name. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final String source;

    /** What errors count: "line" or "element". */
    private final String placeName;

    private final DecimalParser numbers;
    private final Path folder;
    private final List<Electrode> electrodes = new ArrayList<>();
    private final Map<String, Long> lines = new HashMap<>();
    private final List<String> notices = new ArrayList<>();
    private final Set<String> ignoredKeys = new TreeSet<>();
    private final ElectrodeWarnings warnings = new ElectrodeWarnings();

    private ElectrodeList(String source, String placeName, DecimalParser numbers, Path folder) {
        this.source = source;
        this.placeName = placeName;
        this.numbers = numbers;
        this.folder = folder;
    }

    /** From a CSV file, or a JSON file that holds a list of objects. */
    public static ElectrodeList read(Path file) {
        return read(file, file.resolveSibling(""));
    }

    /** The same, with field files that are named relative to another folder. */
    public static ElectrodeList read(Path file, Path folder) {
        if (isJson(InputFile.head(file, 4096))
                || file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
            String refusal = file + " is larger than the limit of 64 MiB for JSON electrodes";
            return new ElectrodeList(file.toString(), "line", new DecimalParser(file, false), folder)
                    .addJson(InputFile.text(file, MAX_JSON_BYTES, refusal));
        }
        try (CsvTable table = new CsvTable(file, "x", "y", "z")) {
            return new ElectrodeList(file.toString(), "line", table.numbers(), folder).addRows(table);
        }
    }

    /** Whether a text starts as JSON does. */
    public static boolean isJson(String text) {
        return JSON_START.matcher(text).lookingAt();
    }

    /** From a message's JSON text. */
    public static ElectrodeList parse(String json, Path folder) {
        return ofBody("line", folder).addJson(json);
    }

    /** From a message's {@link Electrode}s, or maps with the keys of an electrodes file. */
    public static ElectrodeList of(Iterable<?> items, Path folder) {
        ElectrodeList list = ofBody("element", folder);
        long index = 0;
        for (Object item : items) {
            index++;
            if (item instanceof Electrode electrode) {
                list.add(index, electrode);
            } else if (item instanceof Map<?, ?> map) {
                Map<String, String> values = new HashMap<>();
                for (Map.Entry<?, ?> field : map.entrySet()) {
                    String key = CsvHeader.normalise(String.valueOf(field.getKey()));
                    list.put(values, key, Objects.toString(field.getValue(), ""), index);
                }
                list.add(new ElectrodeEntry(values, index, list.numbers));
            } else {
                String found = item == null ? "null" : "a " + item.getClass().getName();
                throw list.error(index, "it is " + found + ", expected an Electrode or a map with name, x, y and z");
            }
        }
        return list.finished();
    }

    private static ElectrodeList ofBody(String placeName, Path folder) {
        return new ElectrodeList(
                "the body's electrodes", placeName, new DecimalParser(Path.of("the body"), false), folder);
    }

    /** In input order. */
    public List<Electrode> electrodes() {
        return List.copyOf(electrodes);
    }

    /** What the user should know of: what was not read, and what was read but may be a mistake. */
    public List<String> notices() {
        return List.copyOf(notices);
    }

    /** The field files that they name. */
    public List<Path> fields() {
        return electrodes.stream()
                .map(Electrode::field)
                .filter(Objects::nonNull)
                .distinct()
                .map(Path::of)
                .toList();
    }

    /**
     * Refuses what reads well but cannot be exported: a name that the population has, or a field file that is missing.
     *
     * @param fieldsAreHere whether this machine should see the field files
     */
    public void requireExportable(String population, boolean fieldsAreHere) {
        for (Electrode electrode : electrodes) {
            long line = Objects.requireNonNull(lines.get(electrode.name()));
            if (electrode.name().equals(population)) {
                throw error(line, "the electrode has the name of the population, " + population + "; rename one");
            }
            String field = electrode.field();
            if (electrode.type().needsField() && field == null) {
                String names = electrodes.stream()
                        .filter(other -> other.type().needsField() && other.field() == null)
                        .limit(10)
                        .map(other -> other.name() + " (" + other.type().label() + ")")
                        .collect(Collectors.joining(", "));
                throw error(
                        line,
                        "a field file is needed for electrode " + names
                                + "; give the path of each one's Sim4Life export in a column called field");
            }
            if (fieldsAreHere
                    && electrode.type().needsField()
                    && field != null
                    && !Files.isRegularFile(Path.of(field))) {
                throw error(line, "the field file " + field + " does not exist");
            }
        }
    }

    private ElectrodeList addRows(CsvTable table) {
        ElectrodeEntry.requireKnownUnits(table.names(), table::headerError);
        Map<String, Integer> columns = new HashMap<>();
        ElectrodeEntry.KEYS.forEach(key -> columns.put(key, table.column(key)));
        while (table.next()) {
            columns.computeIfAbsent("name", key -> table.use(nameColumn(table)));
            Map<String, String> values = new HashMap<>();
            columns.forEach((key, column) -> values.put(key, table.text(column)));
            add(new ElectrodeEntry(values, table.line(), numbers));
        }
        notices.addAll(table.notices());
        return finished();
    }

    /** The first column, after any empty margin. If that has another meaning, the columns were reordered. */
    private int nameColumn(CsvTable table) {
        List<String> names = table.names();
        int[] used = IntStream.range(0, names.size())
                .filter(column -> !names.get(column).isEmpty() || !table.isEmpty(column))
                .toArray();
        int called = table.column("name");
        if (!ElectrodeEntry.KEYS.contains(names.get(used[0]))) {
            if (called != CsvTable.ABSENT && called != used[0]) {
                notices.add(
                        source + ": electrodes take their names from the first column, not from the one called name");
            }
            return used[0];
        }
        int[] others = IntStream.of(used)
                .filter(column -> !ElectrodeEntry.KEYS.contains(names.get(column)))
                .toArray();
        if (called == CsvTable.ABSENT && others.length != 1) {
            throw table.headerError("the first column is " + names.get(used[0])
                    + ", expected the electrodes' names; put them first, or call their column name");
        }
        return called == CsvTable.ABSENT ? others[0] : called;
    }

    private ElectrodeList addJson(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            boolean list = json.nextToken() == JsonToken.START_ARRAY;
            while (list && json.nextToken() == JsonToken.START_OBJECT) {
                add(entry(json));
            }
            if (json.currentToken() != JsonToken.END_ARRAY || json.nextToken() != null) {
                throw error(json.currentLocation().getLineNr(), "expected one list of objects with name, x, y and z");
            }
        } catch (JsonProcessingException e) {
            throw error(
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr(), "not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new IllegalStateException("a string cannot fail to be read", e);
        }
        numbers.requireUnambiguous();
        return finished();
    }

    private ElectrodeEntry entry(JsonParser json) throws IOException {
        long line = json.currentTokenLocation().getLineNr();
        Map<String, String> values = new HashMap<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = CsvHeader.normalise(json.currentName());
            JsonToken value = json.nextToken();
            if (value.isStructStart() && KNOWN.contains(key)) {
                throw error(line, key + " is a list or an object, expected text or a number");
            }
            put(values, key, value.isStructStart() || value == JsonToken.VALUE_NULL ? "" : json.getText(), line);
            json.skipChildren();
        }
        return new ElectrodeEntry(values, line, numbers);
    }

    private void put(Map<String, String> values, String key, String value, long line) {
        boolean repeated = values.put(key, RecordCursor.strip(value)) != null;
        if (!KNOWN.contains(key)) {
            ignoredKeys.add(InputMessages.quote(key));
        } else if (repeated) {
            throw error(line, key + " is given twice");
        }
    }

    private void add(ElectrodeEntry entry) {
        Electrode electrode;
        try {
            electrode = entry.electrode(folder);
        } catch (InvalidInputException e) {
            throw e instanceof InputMessages.LineException ? e : error(entry.line(), String.valueOf(e.getMessage()));
        }
        add(entry.line(), electrode);
    }

    private void add(long line, Electrode electrode) {
        Long earlier = lines.putIfAbsent(electrode.name(), line);
        if (earlier != null) {
            String name = InputMessages.quote(electrode.name());
            throw error(line, "duplicate name " + name + ", first on " + placeName + " " + earlier);
        }
        if (electrodes.size() == MAX_ELECTRODES) {
            throw error(line, "more than the limit of " + MAX_ELECTRODES + " electrodes");
        }
        electrodes.add(electrode);
        warnings.check(electrode, placeName + " " + line);
    }

    private ElectrodeList finished() {
        if (electrodes.isEmpty()) {
            throw new InvalidInputException(source + ": there are no electrodes");
        }
        if (!ignoredKeys.isEmpty()) {
            notices.add(InputMessages.ignored(source, "key", ignoredKeys, KNOWN));
        }
        notices.addAll(warnings.notices(source));
        return this;
    }

    private InvalidInputException error(long line, String problem) {
        return new InvalidInputException(source + " " + placeName + " " + line + ": " + problem);
    }
}
