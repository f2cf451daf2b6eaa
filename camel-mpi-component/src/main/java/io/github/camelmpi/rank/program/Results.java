package io.github.camelmpi.rank.program;

import java.nio.charset.StandardCharsets;

/** Reads what a program offers as its result. */
final class Results {

    private Results() {}

    /** One line of JSON. Its numbers may also be as {@link PrintedNumbers} knows them, and it may be in colours. */
    static byte[] parse(byte[] text) throws Json.Malformed {
        try {
            return Json.compact(text);
        } catch (Json.Malformed e) {
            // Latin-1 keeps every byte as it is.
            String plain = new String(TerminalEscapes.strip(text), StandardCharsets.ISO_8859_1).strip();
            String json = plain.startsWith("[") || plain.startsWith("{")
                    ? PrintedNumbers.within(plain)
                    : PrintedNumbers.toJson(plain).orElse(plain);
            return Json.compact(json.getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    /** The result in a line of output. Should it be none, {@code role} says which line it is, before the advice. */
    static byte[] parse(Lines.Line line, SizeLimit limit, String role, String advice, Child child) {
        if (line.cut()) {
            throw child.failure("printed " + role + " longer than " + limit.description());
        }
        try {
            return parse(line.bytes());
        } catch (Json.Malformed e) {
            throw child.failure(
                    "printed " + role + " that is not JSON: " + ProgramException.excerpt(line.text()) + advice);
        }
    }

    /** Whether the line is a result, or may be the start of one. */
    static boolean mayBeOne(Lines.Line line) {
        try {
            return line.cut() || parse(line.bytes()).length > 0;
        } catch (Json.Malformed ordinaryText) {
            return false;
        }
    }
}
