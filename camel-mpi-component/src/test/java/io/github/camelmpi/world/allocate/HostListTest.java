package io.github.camelmpi.world.allocate;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {

    @TempDir
    Path folder;

    @Test
    void aListKeepsItsOrderAndAddsUpRepeatedNames() {
        assertThat(HostList.parse("b:2, a ,b,me@c.example:4").slots())
                .containsExactly(entry("b", 3), entry("a", 1), entry("me@c.example", 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileReadsTheSameHoweverItWasSaved(String charset) throws IOException {
        String text = "\uFEFFa slots=2 max_slots=4 # login\r\n\r\n  b\tSLOTS = 3\r\nc:4\r\nd\r\nd";
        Path file = Files.write(folder.resolve("hosts"), text.getBytes(charset));

        assertThat(HostList.read(file).slots())
                .containsExactly(entry("a", 2), entry("b", 3), entry("c", 4), entry("d", 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"b slots=0", "b slots=many", "b c", "-oProxyCommand=x", "b[1-4]", "b:99999999999"})
    void aWrongLineIsNamed(String line) throws IOException {
        Path file = Files.writeString(folder.resolve("hosts"), "a\n" + line + "\n");

        assertThatThrownBy(() -> HostList.read(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(file + " line 2", line);
    }

    @Test
    void aMissingOrEmptyFileIsRefused() throws IOException {
        Path file = folder.resolve("hosts");
        assertThatThrownBy(() -> HostList.read(file)).hasMessageContaining("does not exist");
        Files.writeString(file, "# none yet\n");
        assertThatThrownBy(() -> HostList.read(file)).hasMessageContaining("names no host");
    }
}
