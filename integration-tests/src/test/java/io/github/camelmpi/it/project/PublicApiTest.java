package io.github.camelmpi.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.schedule.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the boundary between what must keep working and what may change. */
class PublicApiTest {

    private static final PublicApi API = PublicApi.ofTheProduct();

    @Test
    void noPublicSignatureNamesATypeThatIsNotPublic() {
        assertThat(API.types())
                .isNotEmpty()
                .allSatisfy(type -> assertThat(API.leaksOf(type)).isEmpty());
    }

    @Test
    void anInternalTypeIsFoundEvenAsATypeArgument() {
        interface Leaky {
            Map<String, List<Scheduler>> worlds();
        }

        assertThat(API.leaksOf(Leaky.class)).anyMatch(leak -> leak.contains("Scheduler"));
    }

    @Test
    void theDocsNameThePublicPackages() throws IOException {
        String page = Files.readString(Checkout.ROOT.resolve("docs/compatibility.md"));
        String section = page.split("## Public packages")[1].split("\n## ")[0];

        assertThat(found("(?m)^\\| `([a-z.]+)` \\|", section)).isEqualTo(API.packages());
    }

    @Test
    void theJavadocCoversThePublicPackages() throws IOException {
        String pom = Files.readString(Checkout.ROOT.resolve("pom.xml")).replace('/', '.');

        assertThat(found("<include>io.github.camelmpi.([a-z.]+)\\.\\*\\.java", pom))
                .isEqualTo(API.packages());
    }

    private static Set<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
