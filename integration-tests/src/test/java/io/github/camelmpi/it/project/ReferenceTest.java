package io.github.camelmpi.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.tooling.model.BaseOptionModel;
import org.apache.camel.tooling.model.ComponentModel;
import org.junit.jupiter.api.Test;

/** Writes docs/reference.md from the components' metadata, and fails if that changed it. */
class ReferenceTest {

    private static final String HEAD = """
            # Reference

            The options and headers of each component. `ReferenceTest` writes this page from the components' metadata, so
            change the Javadoc of an option's setter rather than the page.

            A component option is set as `camel.component.SCHEME.NAME=VALUE`, an entry of a map as `NAME[KEY]=VALUE`, and an
            endpoint option in the URI. Times are written `500ms`, `30s`, `20m`. The options that Camel gives every
            component, such as `lazyStartProducer`, work too and are left out.
            """;

    @Test
    void thePageMatchesTheMetadata() throws IOException {
        Path page = Checkout.ROOT.resolve("docs/reference.md");
        String committed = Files.exists(page) ? Files.readString(page) : "";
        String generated = HEAD
                + Checkout.components().stream().map(ReferenceTest::section).collect(Collectors.joining());

        if (!generated.equals(committed)) {
            Files.writeString(page, generated);
        }

        assertThat(committed)
                .withFailMessage("docs/reference.md was out of date and has been rewritten: commit it")
                .isEqualTo(generated);
    }

    @Test
    void everyOptionAndHeaderIsDescribedAndEveryHeaderIsOurs() throws IOException {
        assertThat(Checkout.components()).isNotEmpty().allSatisfy(component -> {
            assertThat(Stream.of(
                                    component.getComponentOptions(),
                                    component.getEndpointOptions(),
                                    component.getEndpointHeaders())
                            .<BaseOptionModel>flatMap(List::stream))
                    .allSatisfy(option -> assertThat(option.getDescription())
                            .as(option.getName())
                            .isNotBlank());
            assertThat(component.getEndpointHeaders())
                    .allSatisfy(header -> assertThat(header.getName()).startsWith("CamelMpi"));
        });
    }

    private static String section(ComponentModel component) {
        return "\n## `" + component.getSyntax() + "`\n\n" + component.getDescription() + "\n"
                + table("Path", component.getEndpointPathOptions())
                + table("Endpoint options", component.getEndpointParameterOptions())
                + table("Component options", component.getComponentOptions())
                + table("Headers", component.getEndpointHeaders());
    }

    private static String table(String title, List<? extends BaseOptionModel> options) {
        String rows = options.stream()
                .filter(option -> !Checkout.CAMELS_OWN_OPTIONS.contains(option.getName()))
                .map(option -> "| `%s` | %s | %s | %s |\n"
                        .formatted(
                                option.getName(),
                                type(option),
                                fallback(option),
                                option.getDescription().replace("|", "\\|")))
                .collect(Collectors.joining());
        return rows.isEmpty()
                ? ""
                : "\n### " + title + "\n\n| Name | Type | Default | Meaning |\n|---|---|---|---|\n" + rows;
    }

    private static String type(BaseOptionModel option) {
        if (option.getEnums() != null && !option.getEnums().isEmpty()) {
            return option.getEnums().stream()
                    .map(word -> "`" + word.toLowerCase(Locale.ROOT) + "`")
                    .collect(Collectors.joining(", "));
        }
        return option.getJavaType().replaceAll("<.*", "").replaceAll(".*\\.", "");
    }

    private static String fallback(BaseOptionModel option) {
        if (option.isRequired()) {
            return "required";
        }
        String value =
                option.getDefaultValue() == null ? "" : option.getDefaultValue().toString();
        boolean isWord = option.getEnums() != null && !option.getEnums().isEmpty();
        return value.isEmpty() ? "" : "`" + (isWord ? value.toLowerCase(Locale.ROOT) : value) + "`";
    }
}
