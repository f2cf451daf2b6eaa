package io.github.camelmpi.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressLineTest {

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private long seconds;

    private ProgressLine line(int columns) {
        return new ProgressLine(screen, columns, () -> TimeUnit.SECONDS.toNanos(seconds));
    }

    @Test
    void aLogGetsPlainLinesEverMoreRarelyAndThenTheLast() {
        ProgressLine line = line(0);
        for (; seconds < 200; seconds++) {
            line.show(line.bar(seconds, 200) + seconds);
        }
        line.end();
        assertThat(screen.toString(UTF_8)).isEqualTo("0\n2\n6\n14\n30\n62\n122\n182\n199\n");
    }

    @Test
    void aTerminalGetsOneLineThatFitsAndStaysBelowOtherOutput() throws IOException {
        ProgressLine line = line(6);
        line.show("1234567");
        line.around(screen).write("news\n".getBytes(UTF_8));
        line.show("done");
        line.end();
        assertThat(screen.toString(UTF_8).replace("\r\033[K", "<")).isEqualTo("<12345<news\n<12345<done\n");
    }
}
