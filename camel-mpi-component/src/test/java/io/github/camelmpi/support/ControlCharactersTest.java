package io.github.camelmpi.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ControlCharactersTest {

    @Test
    void whatATerminalWouldObeyIsSpelledOut() {
        assertThat(ControlCharacters.escape("a\033[2Jb\0c\rd\177\u009b")).isEqualTo("a\\x1b[2Jb\\x00c\\x0dd\\x7f\\x9b");
    }

    @Test
    void linesTabsLettersAndEscapedTextStay() {
        String text = "5 µm\t$1\r\n\\x1b\n";

        assertThat(ControlCharacters.escape(text)).isEqualTo(text);
    }
}
