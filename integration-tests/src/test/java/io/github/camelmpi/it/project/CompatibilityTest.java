package io.github.camelmpi.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.cli.Main;
import io.github.camelmpi.pipeline.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Holds the product to what its releases promised. docs/compatibility.md has the rules. */
class CompatibilityTest {

    private static final SortedSet<String> PROMISED = new TreeSet<>();
    private static Set<String> released;

    @BeforeAll
    static void listPromises() throws Exception {
        released = ReleasedPromises.in(Checkout.ROOT);
        PROMISED.addAll(PublicApi.ofTheProduct().promises());
        Checkout.components().forEach(component -> PROMISED.addAll(OptionPromises.of(component)));
        PROMISED.addAll(OptionPromises.of(new CommandLine(Main.class).getCommandSpec()));
        try (DefaultCamelContext context = new DefaultCamelContext()) {
            context.addRoutes(new Pipelines());
            context.getRouteTemplateDefinitions().forEach(template -> PROMISED.addAll(OptionPromises.of(template)));
        }
    }

    @Test
    void everyPromiseOfAReleaseIsKept() {
        assertThat(released).isNotEmpty();
        assertThat(OptionPromises.broken(released, PROMISED))
                .as("promises of a release that the code breaks; restore them, since no listing can excuse one")
                .isEmpty();
    }

    @Test
    void whatIsNewSinceTheLastReleaseIsListedForReview() throws IOException {
        Path listing = Checkout.ROOT.resolve("config/unreleased.txt");
        List<String> committed = Files.exists(listing) ? Files.readAllLines(listing) : List.of();
        List<String> added =
                PROMISED.stream().filter(promise -> !released.contains(promise)).toList();

        if (!added.equals(committed)) {
            Files.write(listing, added);
        }

        assertThat(committed)
                .withFailMessage("config/unreleased.txt was out of date and has been rewritten: review and commit it")
                .isEqualTo(added);
    }
}
