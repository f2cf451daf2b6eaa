package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.InputMessages;
import java.nio.file.Path;

/** A cursor over the tokens of a Neurolucida file: brackets, bars, quoted text and words. Comments are passed over. */
final class AscTokens {

    static final char WORD = 'w';
    static final char TEXT = '"';
    static final char END = '$';

    private static final String MARKS = "()|<>";

    private final Path file;
    private final String text;
    private int start;
    private int at;
    private long line = 1;
    private char kind;

    AscTokens(Path file, String text) {
        this.file = file;
        this.text = text;
        next();
    }

    /** One of the three constants, or the mark itself. */
    char kind() {
        return kind;
    }

    String word() {
        return text.substring(start, at);
    }

    long line() {
        return line;
    }

    void next() {
        skipBlanks();
        start = at;
        if (at == text.length()) {
            kind = END;
        } else if (MARKS.indexOf(text.charAt(at)) >= 0) {
            kind = text.charAt(at++);
        } else if (text.charAt(at) == TEXT) {
            kind = TEXT;
            int close = text.indexOf(TEXT, start + 1);
            if (close < 0) {
                throw error("a quote is never closed");
            }
            while (at <= close) {
                advance();
            }
        } else {
            kind = WORD;
            while (at < text.length() && !isBlank(at) && (MARKS + ";\"").indexOf(text.charAt(at)) < 0) {
                at++;
            }
        }
    }

    private void skipBlanks() {
        for (boolean comment = false; at < text.length(); advance()) {
            char next = text.charAt(at);
            comment = next == ';' || (comment && next != '\n' && next != '\r');
            if (!comment && !isBlank(at)) {
                return;
            }
        }
    }

    /** A comma before a blank separates. One inside a word might be a decimal mark, so it stays there. */
    private boolean isBlank(int index) {
        char letter = text.charAt(index);
        return letter <= ' '
                || Character.isSpaceChar(letter)
                || (letter == ',' && index + 1 < text.length() && text.charAt(index + 1) <= ' ');
    }

    private void advance() {
        char passed = text.charAt(at++);
        if (passed == '\n' || (passed == '\r' && !text.startsWith("\n", at))) {
            line++;
        }
    }

    InvalidInputException error(String problem) {
        return InputMessages.error(file, line, problem);
    }
}
