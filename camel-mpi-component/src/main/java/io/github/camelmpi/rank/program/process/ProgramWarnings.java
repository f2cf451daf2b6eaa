package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.wire.frame.Frame;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Tells the host about one program, once for each subject. The host in turn logs each once for all ranks. */
public final class ProgramWarnings {

    private final String command;
    private final Consumer<Frame.Notice> host;
    private final Set<String> subjects = new HashSet<>();

    public ProgramWarnings(List<String> words, Consumer<Frame.Notice> host) {
        this.command = ProgramException.quote(words);
        this.host = host;
    }

    /** {@code what} goes on from the command line, as in "printed nothing". */
    public void warn(String subject, String what) {
        send(subject, what, false);
    }

    /** Reports that results which the host already has may be wrong. Returns the whole message. */
    public String spoilResults(String what) {
        send("results", what, true);
        return message(what);
    }

    private String message(String what) {
        return ControlCharacters.escape(command + " " + what);
    }

    private void send(String subject, String what, boolean spoilsResults) {
        if (subjects.add(subject)) {
            host.accept(new Frame.Notice(command + subject, message(what), spoilsResults));
        }
    }
}
