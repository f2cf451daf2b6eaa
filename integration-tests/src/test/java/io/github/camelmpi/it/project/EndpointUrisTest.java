package io.github.camelmpi.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.github.camelmpi.component.MpiComponent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.catalog.CamelCatalog;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.catalog.EndpointValidationResult;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.tooling.model.JsonMapper;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks every endpoint URI in the docs and the examples with Camel's catalog. */
class EndpointUrisTest {

    /** A whole string literal given to the route DSL. */
    private static final Pattern IN_JAVA =
            Pattern.compile("\\b(?:from|to|toD|wireTap|enrich)\\(\\s*\"([\\w-]+:[^\"]+)\"\\s*[,)]");

    /** One of ours, between backticks, if it has options. */
    private static final Pattern IN_PROSE = Pattern.compile("`(mpi[\\w-]*:[^`\\s]+\\?[^`\\s]+)`");

    private static final Pattern YAML_BLOCK = Pattern.compile("```ya?ml\\n(.*?)```", Pattern.DOTALL);

    private static final CamelCatalog CATALOG = new DefaultCamelCatalog();

    @BeforeAll
    static void addOurComponents() throws IOException {
        for (ComponentModel component : Checkout.components()) {
            CATALOG.addComponent(
                    component.getScheme(), component.getJavaType(), JsonMapper.createParameterJsonSchema(component));
        }
        // What the docs and the examples call a second world.
        for (String name : List.of("gpu", "batch")) {
            CATALOG.addComponent(
                    name,
                    MpiComponent.class.getName(),
                    CATALOG.componentJSonSchema("mpi").replace("\"mpi:", "\"" + name + ":"));
        }
    }

    @Test
    void everyUriInTheDocsAndExamplesIsValid() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        int checked = 0;
        for (Path file : pages()) {
            for (String uri : uris(file)) {
                softly.assertThat(complaint(uri))
                        .as("%s", Checkout.ROOT.relativize(file))
                        .isNull();
                checked++;
            }
        }
        softly.assertThat(checked).isGreaterThan(20);
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mpi:sumbit:echo", "mpi:submit:echo?timout=1s", "mpi:scatter:echo?stream=yes", "mip:all:echo"})
    void aWrongUriIsNoticed(String uri) {
        assertThat(complaint(uri)).isNotNull();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Checkout.ROOT)) {
            return Stream.concat(top.filter(Files::isRegularFile), Checkout.files("docs", "examples").stream())
                    .toList();
        }
    }

    private static String complaint(String uri) {
        // Prose names an option without a value, as in "?file=".
        EndpointValidationResult result =
                CATALOG.validateEndpointProperties(uri.replaceAll("=(?=&|$)", "={{value}}"), true);
        return result.isSuccess() && result.getUnknownComponent() == null
                ? null
                : result.summaryErrorMessage(true, true, true);
    }

    private static List<String> uris(Path file) throws IOException {
        String name = file.getFileName().toString();
        List<String> uris = new ArrayList<>();
        if (name.endsWith(".yaml")) {
            addFromYaml(Files.readString(file), uris);
        } else if (name.endsWith(".md") || name.endsWith(".java")) {
            String text = Files.readString(file);
            uris.addAll(matches(IN_JAVA, text));
            uris.addAll(matches(IN_PROSE, text));
            for (String block : matches(YAML_BLOCK, text)) {
                addFromYaml(block, uris);
            }
        }
        return uris;
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static void addFromYaml(String yaml, List<String> uris) throws IOException {
        addFrom(new YAMLMapper().readTree(yaml), uris);
    }

    private static void addFrom(JsonNode node, List<String> uris) {
        if (node.has("uri")) {
            StringBuilder uri = new StringBuilder(node.get("uri").asText());
            node.path("parameters")
                    .properties()
                    .forEach(option -> uri.append(uri.indexOf("?") < 0 ? '?' : '&')
                            .append(option.getKey() + "=" + option.getValue().asText()));
            uris.add(uri.toString());
        }
        node.forEach(child -> addFrom(child, uris));
    }
}
