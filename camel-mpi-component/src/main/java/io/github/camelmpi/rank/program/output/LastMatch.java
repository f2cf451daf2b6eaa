package io.github.camelmpi.rank.program.output;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a pattern's last match in a stream of any length, through a window. The window keeps all from the first place
 * where more text could change what matches, so a match is found whole, and may span lines.
 */
public final class LastMatch implements OutputSink {

    public static final int LONGEST_MATCH = 1 << 20;
    private static final int STEP = 1 << 16;
    private static final int LOOK_BEHIND = 256;

    private final Pattern pattern;
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final StringBuilder window = new StringBuilder();
    private ByteBuffer undecoded = ByteBuffer.allocate(0);
    private int searched;
    private int searchAtLength = STEP;
    private boolean skippingLine;
    private boolean givenUp;
    private volatile @Nullable String last;
    private volatile boolean tooLong;

    public LastMatch(Pattern pattern) {
        this.pattern = pattern;
    }

    /** The first group that took part in the match, or else all of the match. */
    public Optional<String> text() {
        return Optional.ofNullable(last);
    }

    /** The last match so far, which more text may change. */
    public synchronized Optional<String> textSoFar() {
        Matcher match = pattern.matcher(window).useTransparentBounds(true).useAnchoringBounds(false);
        return match.region(searched, window.length())
                .results()
                .filter(found -> found.end() > found.start())
                .map(LastMatch::pick)
                .reduce((earlier, later) -> later)
                .or(this::text);
    }

    /** Whether the last match is unknown, because it may be longer than {@link #LONGEST_MATCH}. */
    public boolean isTooLong() {
        return tooLong;
    }

    @Override
    public synchronized void accept(byte[] bytes, int length) {
        if (givenUp) {
            return;
        }
        undecoded = ByteBuffer.allocate(undecoded.remaining() + length)
                .put(undecoded)
                .put(bytes, 0, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(undecoded.remaining());
        decoder.decode(undecoded, text, false);
        window.append(text.flip());
        if (window.length() >= searchAtLength) {
            search(false);
            int dropped = Math.max(0, searched - LOOK_BEHIND);
            window.delete(0, dropped);
            searched -= dropped;
            searchAtLength = window.length() + STEP;
        }
    }

    @Override
    public synchronized void end() {
        search(true);
    }

    private void search(boolean ended) {
        // A search of the whole window cannot say which of its attempts ran into the window's end.
        String text = window.toString();
        Matcher match = pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
        while (!givenUp && searched < text.length()) {
            if (skippingLine) {
                skippingLine = !isLineBreak(text.charAt(searched++));
                continue;
            }
            boolean found = match.region(searched, text.length()).lookingAt() && match.end() > searched;
            boolean undecided = !ended && match.hitEnd();
            int end = undecided ? text.length() : found ? match.end() : searched + 1;
            if (end - searched > LONGEST_MATCH) {
                // What matches inside it would be a mere piece. Only if it is all on one line is its end known.
                tooLong = true;
                skippingLine = true;
                givenUp = text.substring(searched, end).chars().anyMatch(LastMatch::isLineBreak);
            } else if (undecided) {
                return;
            } else if (found) {
                last = pick(match);
                tooLong = false;
            }
            searched = end;
        }
    }

    private static boolean isLineBreak(int c) {
        return c == '\n' || c == '\r';
    }

    private static String pick(MatchResult match) {
        for (int group = 1; group <= match.groupCount(); group++) {
            if (match.group(group) != null) {
                return match.group(group);
            }
        }
        return match.group();
    }
}
