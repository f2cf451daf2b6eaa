package io.github.camelmpi.rank.program.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LastMatchTest {

    private static final Pattern PATTERN = Pattern.compile("^épreuve\nloss (\\d+)$", Pattern.MULTILINE);

    @Property(seed = "1", tries = 100)
    void theWindowFindsWhatASearchOfTheWholeOutputFinds(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(20_000); i > 0; i--) {
            text.append(random.nextInt(3) == 0 ? "x" : "")
                    .append("épreuve\nloss ")
                    .append(i)
                    .append('\n');
        }
        text.append("xépreuve\nloss 0\n".repeat(random.nextInt(10_000)));

        LastMatch match = new LastMatch(PATTERN);
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        for (int at = 0; at < bytes.length; ) {
            int length = Math.min(bytes.length - at, 1 + random.nextInt(5000));
            match.accept(Arrays.copyOfRange(bytes, at, at + length), length);
            at += length;
        }
        match.end();

        assertThat(match.text())
                .isEqualTo(PATTERN.matcher(text)
                        .results()
                        .map(found -> found.group(1))
                        .reduce((first, last) -> last));
    }
}
