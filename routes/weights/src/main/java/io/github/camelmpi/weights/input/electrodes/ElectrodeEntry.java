package io.github.camelmpi.weights.input.electrodes;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.DecimalParser;
import io.github.camelmpi.weights.input.text.InputMessages;
import io.github.camelmpi.weights.input.text.LengthUnits;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a line of CSV, a JSON object or a map says about one electrode, as text by key.
 *
 * @param line where it is in its file, or its place in a list
 * @param numbers reads the numbers of its file
 */
record ElectrodeEntry(Map<String, String> values, long line, DecimalParser numbers) {

    static final List<String> KEYS =
            List.of("x", "y", "z", "type", "layer", "region", "radius", "thickness", "sigma", "field");

    /** A type's name, then the parameters that older files append to it. */
    private static final Pattern TYPE = Pattern.compile("([a-zA-Z_ -]+?)(?:_([\\d.]+))?(?:_([\\d.]+))?");

    private static final Pattern OTHER_UNIT =
            Pattern.compile("(radius|thickness|sigma)(_?[(\\[].*|_([cmn]?m|[muµμ]?s[/_].+))");

    /** Refuses a size or conductivity in another unit, which would pass for an extra key and be ignored. */
    static void requireKnownUnits(Collection<String> keys, Function<String, InvalidInputException> error) {
        for (String name : keys) {
            Matcher key = OTHER_UNIT.matcher(name);
            if (key.matches() && !keys.contains(key.group(1))) {
                throw error.apply(InputMessages.quote(name) + " seems to be in another unit; give it in "
                        + (key.group(1).equals("sigma") ? "S/m" : "µm") + ", and call it " + key.group(1));
            }
        }
    }

    /** The electrode; its field file is taken from {@code folder}. */
    Electrode electrode(Path folder) {
        requireKnownUnits(values.keySet(), InvalidInputException::new);
        values.forEach((key, value) -> {
            if (LengthUnits.isUnitColumn(key)) {
                LengthUnits.requireMicrometres(key, value, InvalidInputException::new);
            }
        });
        Point position = new Point(number("x", "µm"), number("y", "µm"), number("z", "µm"));
        Matcher spelling = TYPE.matcher(text("type", ElectrodeType.LINE_SOURCE.label()));
        ElectrodeType type = type(spelling);
        String first = spelling.group(2);
        boolean plane = type == ElectrodeType.CSD_PLANE;
        return new Electrode(
                text("name", ""),
                position,
                type,
                text("layer", Electrode.NOT_GIVEN),
                text("region", Electrode.NOT_GIVEN),
                size("radius", plane ? null : first),
                size("thickness", plane ? first : spelling.group(3)),
                isAbsent("sigma") ? null : number("sigma", "S/m"),
                field(folder));
    }

    private ElectrodeType type(Matcher spelling) {
        if (spelling.matches()) {
            int parameters = spelling.group(3) != null ? 2 : spelling.group(2) != null ? 1 : 0;
            for (ElectrodeType type : ElectrodeType.values()) {
                if (letters(type.label()).equals(letters(spelling.group(1))) && parameters <= parameters(type)) {
                    return type;
                }
            }
        }
        String known =
                Arrays.stream(ElectrodeType.values()).map(ElectrodeType::label).collect(Collectors.joining(", "));
        throw unexpected("type", "one of " + known);
    }

    private static int parameters(ElectrodeType type) {
        return switch (type) {
            case CSD_DISK -> 2;
            case CSD_SPHERE, CSD_PLANE -> 1;
            default -> 0;
        };
    }

    private static String letters(String name) {
        return name.replaceAll("[^a-zA-Z]", "").toLowerCase(Locale.ROOT);
    }

    private @Nullable Double size(String key, @Nullable String inType) {
        Double given = isAbsent(key) ? null : number(key, "µm");
        if (inType == null) {
            return given;
        }
        if (!inType.matches("\\d+\\.?\\d*|\\.\\d+")) {
            throw unexpected("type", "a number for its " + key);
        }
        double appended = Double.parseDouble(inType);
        if (given != null && given != appended) {
            throw new InvalidInputException(
                    key + " is " + given + ", but the type " + text("type", "") + " says " + appended + "; keep one");
        }
        return appended;
    }

    private double number(String key, String unit) {
        double value = numbers.parse(text(key, ""), line);
        if (Double.isNaN(value)) {
            throw unexpected(key, "a number in " + unit);
        }
        return value;
    }

    private @Nullable String field(Path folder) {
        if (isAbsent("field")) {
            return null;
        }
        try {
            return folder.resolve(text("field", "").replace('\\', '/'))
                    .toAbsolutePath()
                    .toString();
        } catch (InvalidPathException e) {
            throw unexpected("field", "a file's path");
        }
    }

    /** Empty, or as R writes an empty cell. */
    private boolean isAbsent(String key) {
        return text(key, Electrode.NOT_GIVEN).equals(Electrode.NOT_GIVEN);
    }

    private String text(String key, String otherwise) {
        String text = values.getOrDefault(key, "");
        return text.isEmpty() ? otherwise : text;
    }

    private InvalidInputException unexpected(String key, String expected) {
        return new InvalidInputException(InputMessages.unexpected(key, text(key, ""), expected));
    }
}
