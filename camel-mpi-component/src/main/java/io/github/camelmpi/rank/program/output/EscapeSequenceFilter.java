package io.github.camelmpi.rank.program.output;

import java.util.Arrays;

/** Passes a stream on without the escape sequences of ECMA-48, which set colours, titles and the cursor. */
public final class EscapeSequenceFilter implements OutputSink {

    private static final byte ESCAPE = 0x1b;
    private static final byte BELL = 0x07;

    /** Ends {@code tput sgr0} under screen and tmux. */
    private static final byte SHIFT_IN = 0x0f;

    private enum State {
        TEXT,
        AFTER_ESCAPE,
        CONTROL_SEQUENCE,
        COMMAND_STRING
    }

    private final OutputSink next;
    private byte[] text = new byte[0];
    private State state = State.TEXT;

    public EscapeSequenceFilter(OutputSink next) {
        this.next = next;
    }

    public static byte[] strip(byte[] bytes) {
        EscapeSequenceFilter escapes = new EscapeSequenceFilter((unused, length) -> {});
        int length = escapes.keepText(bytes, bytes.length);
        return Arrays.copyOf(escapes.text, length);
    }

    @Override
    public void accept(byte[] bytes, int length) {
        int kept = keepText(bytes, length);
        next.accept(text, kept);
    }

    @Override
    public void end() {
        next.end();
    }

    private int keepText(byte[] bytes, int length) {
        if (text.length < length) {
            text = new byte[length];
        }
        int kept = 0;
        for (int i = 0; i < length; i++) {
            byte b = bytes[i];
            if (b == ESCAPE) {
                state = State.AFTER_ESCAPE;
            } else if (b == '\n' || (state == State.TEXT && b != SHIFT_IN)) {
                // No sequence outlasts its line, so stray binary output hides nothing that follows it.
                state = State.TEXT;
                text[kept++] = b;
            } else {
                state = after(b);
            }
        }
        return kept;
    }

    private State after(byte b) {
        return switch (state) {
            case TEXT -> State.TEXT;
            case AFTER_ESCAPE ->
                switch (b) {
                    case '[' -> State.CONTROL_SEQUENCE;
                    case ']' -> State.COMMAND_STRING;
                    default -> b >= ' ' && b <= '/' ? state : State.TEXT;
                };
            case CONTROL_SEQUENCE -> b >= ' ' && b <= '?' ? state : State.TEXT;
            case COMMAND_STRING -> b == BELL ? State.TEXT : state;
        };
    }
}
