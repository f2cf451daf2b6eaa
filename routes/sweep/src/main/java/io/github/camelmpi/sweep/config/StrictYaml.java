package io.github.camelmpi.sweep.config;

import io.github.camelmpi.sweep.value.ChoiceForms;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Turns YAML into a tree of nodes. A first pass refuses what the composer would spin on or pass over: an alias inside
 * its own anchor, aliases that multiply the text, a key that is given twice, tags that nothing here understands, and
 * invisible characters around a value.
 */
final class StrictYaml {

    private static final long MOST_REPEATED = 3_000_000;

    /** What a value counts for beside its characters, so that empty ones are not free. */
    private static final int OVERHEAD = 4;

    private static final Pattern INVISIBLE_END = Pattern.compile("\\A[\\p{Zs}\\p{Cf}]|[\\p{Zs}\\u200B\\uFEFF]\\z");

    /** A value, as large and as deep as it is with its aliases written out. */
    private static final class Extent {
        long size = OVERHEAD;
        int depth;
        int children;
        boolean mapping;
        final Set<String> keys = new HashSet<>();
    }

    private static final class Refusal extends MarkedYAMLException {
        Refusal(Event place, String problem) {
            super(null, null, problem, place.getStartMark());
        }
    }

    private final Deque<Extent> open = new ArrayDeque<>();
    private final Map<String, Extent> anchors = new HashMap<>();
    private long repeated;

    private StrictYaml() {}

    /** The text's one document, or null if it has none. */
    static @Nullable Node compose(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        Yaml yaml = new Yaml(options);
        yaml.parse(new StringReader(text)).forEach(new StrictYaml()::check);
        return yaml.compose(new StringReader(text));
    }

    private void check(Event event) {
        if (event instanceof CollectionStartEvent start) {
            Extent collection = begin(start, start.getAnchor(), start.getTag());
            collection.mapping = start instanceof MappingStartEvent;
            open.push(collection);
            requireShallow(event, 0);
        } else if (event instanceof CollectionEndEvent) {
            end(open.pop());
        } else if (event instanceof ScalarEvent scalar) {
            Extent value = begin(scalar, scalar.getAnchor(), scalar.getTag());
            value.size += scalar.getValue().length();
            requireVisibleEnds(scalar);
            requireNewKey(scalar);
            end(value);
        } else if (event instanceof AliasEvent alias) {
            end(repeat(alias));
        }
    }

    private Extent begin(Event event, @Nullable String anchor, @Nullable String tag) {
        if (tag != null && !tag.equals("!") && !tag.startsWith(Tag.PREFIX)) {
            throw new Refusal(event, "the tag " + tag + " has no meaning here; if it is part of a text, quote that");
        }
        Extent value = new Extent();
        if (anchor != null) {
            anchors.put(anchor, value);
        }
        return value;
    }

    private void end(Extent value) {
        Extent parent = open.peek();
        if (parent != null) {
            parent.size += value.size;
            parent.depth = Math.max(parent.depth, value.depth + 1);
            parent.children++;
        }
    }

    private Extent repeat(AliasEvent alias) {
        Extent value = anchors.get(alias.getAnchor());
        if (value == null || open.contains(value)) {
            String fault = value == null ? " has no anchor before it" : " is part of the value that it stands for";
            throw new Refusal(alias, "the alias *" + alias.getAnchor() + fault);
        }
        repeated += value.size;
        if (repeated > MOST_REPEATED) {
            throw new Refusal(alias, "its aliases repeat more than 3 MB, the limit for a sweep's configuration");
        }
        requireShallow(alias, value.depth);
        return value;
    }

    private void requireShallow(Event event, int depth) {
        if (open.size() + depth > ChoiceForms.DEEPEST) {
            throw new Refusal(event, "its values nest more than " + ChoiceForms.DEEPEST + " deep");
        }
    }

    /** Text pasted from a page has no-break spaces, which YAML counts as part of the value beside them. */
    private static void requireVisibleEnds(ScalarEvent scalar) {
        Matcher end = INVISIBLE_END.matcher(scalar.getValue());
        if (scalar.isPlain() && end.find()) {
            String name = String.valueOf(Character.getName(end.group().codePointAt(0)));
            throw new Refusal(
                    scalar,
                    "\"" + scalar.getValue() + "\" begins or ends with an invisible " + name.toLowerCase(Locale.ROOT)
                            + "; delete it, or put quotes around the value");
        }
    }

    /** Beside a merge key, the composer would drop the second without a word. */
    private void requireNewKey(ScalarEvent scalar) {
        Extent parent = open.peek();
        boolean isKey = parent != null && parent.mapping && parent.children % 2 == 0;
        if (parent != null && isKey && !scalar.getValue().equals("<<") && !parent.keys.add(scalar.getValue())) {
            throw new Refusal(scalar, scalar.getValue() + " is given twice");
        }
    }
}
