package io.github.camelmpi.cli.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads {@code --config}: a properties file, or YAML or JSON whose nested keys are joined with dots. */
public final class ConfigFile {

    /** No-break spaces too, which come with text that is copied from a web page. */
    private static final Pattern OUTER_SPACE = Pattern.compile("(?U)^\\s+|(?<!\\s)\\s+$");

    private ConfigFile() {}

    public static Map<String, String> read(Path file) {
        String text = TextFile.read(file);
        try {
            boolean nested = file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(ya?ml|json)");
            return nested ? yaml(text) : properties(text);
        } catch (JsonProcessingException e) {
            throw new InvalidInputException(
                    file + " line " + e.getLocation().getLineNr() + ": " + e.getOriginalMessage(), e);
        } catch (IOException | IllegalArgumentException e) {
            throw new InvalidInputException(file + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, String> properties(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        Map<String, String> values = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            values.put(key, OUTER_SPACE.matcher(properties.getProperty(key)).replaceAll(""));
        }
        return values;
    }

    private static Map<String, String> yaml(String text) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        try (JsonParser parser = new YAMLFactory().createParser(text)) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    values.merge(key(parser.getParsingContext()), parser.getText(), (list, next) -> list + "," + next);
                }
            }
        }
        if (values.containsKey("")) {
            throw new IllegalArgumentException("expected lines of key: value");
        }
        return values;
    }

    private static String key(JsonStreamContext place) {
        if (place.inRoot()) {
            return "";
        }
        String parent = key(place.getParent());
        return place.inArray() ? parent : parent + (parent.isEmpty() ? "" : ".") + place.getCurrentName();
    }
}
