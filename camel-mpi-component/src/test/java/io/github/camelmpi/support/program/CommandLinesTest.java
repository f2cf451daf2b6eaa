package io.github.camelmpi.support.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLinesTest {

    @Test
    void quotesAndBackslashesAreHonouredAndNothingIsExpanded() {
        assertThat(CommandLines.split(" run  'a b'\"c d\" e\\ f '' \"\\\"\\d\" '\\' $HOME *"))
                .containsExactly("run", "a bc d", "e f", "", "\"\\d", "\\", "$HOME", "*");
    }

    @Test
    void anOpenQuoteOrAnEmptyLineIsRefused() {
        assertThatThrownBy(() -> CommandLines.split("echo 'a")).hasMessageContaining("no closing '");
        assertThatThrownBy(() -> CommandLines.split("  ")).hasMessageContaining("names no program");
    }

    @Property(seed = "1", tries = 300)
    void splittingUndoesQuoting(@ForAll List<@Chars({'a', ' ', '\'', '"', '\\', '\n', '$', 'é'}) String> arguments) {
        List<String> words = new ArrayList<>(List.of("program"));
        words.addAll(arguments);
        assertThat(CommandLines.split(CommandLines.quote(words))).isEqualTo(words);
    }

    @Test
    void aProgramThatCannotRunComesWithAdvice(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("train.py"), "");
        assertThatThrownBy(() -> CommandLines.findProgram("train.py", folder)).hasMessageContaining("write ./train.py");
        assertThatThrownBy(() -> CommandLines.findProgram("./train.py", folder)).hasMessageContaining("chmod +x");
        assertThatThrownBy(() -> CommandLines.findProgram("./other", folder)).hasMessageContaining("there is no file");
        assertThatThrownBy(() -> CommandLines.findProgram("sh -c x", folder)).hasMessageContaining("no shell");
        assertThat(CommandLines.findProgram("sh", folder)).isExecutable();
    }
}
