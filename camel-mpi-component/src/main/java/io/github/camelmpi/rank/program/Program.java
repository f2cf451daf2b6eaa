package io.github.camelmpi.rank.program;

import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.process.ProgramException;
import io.github.camelmpi.rank.program.process.ProgramProcess;
import io.github.camelmpi.rank.program.process.ProgramWarnings;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.json.JsonReader;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a program's task needs on its rank, whichever rule its result follows. */
record Program(
        List<String> words,
        JsonBinding json,
        long maxPayloadBytes,
        ProgramWarnings warnings,
        Spawner spawner,
        @Nullable Pattern reportPattern) {

    int longestLine() {
        return SizeLimit.ofLine(maxPayloadBytes).bytes();
    }

    /** The result in a line of output. Should it be none, {@code role} says which line it is, before the advice. */
    byte[] resultIn(LineSplitter.Line line, String role, String advice, ProgramProcess process) {
        if (line.cut()) {
            throw process.failure("printed " + role + " longer than "
                    + SizeLimit.ofLine(maxPayloadBytes).description());
        }
        try {
            return PrintedJson.parse(line.bytes());
        } catch (JsonReader.Malformed e) {
            throw process.failure(
                    "printed " + role + " that is not JSON: " + ProgramException.excerpt(line.text()) + advice);
        }
    }
}
