package io.github.camelmpi.rank.program;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a pattern's last match in a stream of any length, through a window. A match may span lines. */
final class LastMatch implements Child.Sink {

    static final int LONGEST_MATCH = 16384;
    private static final int WINDOW = 4 * LONGEST_MATCH;
    private static final int LOOK_BEHIND = 256;

    private final Pattern pattern;
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final StringBuilder window = new StringBuilder();
    private ByteBuffer undecoded = ByteBuffer.allocate(0);
    private int searched;
    private volatile @Nullable String last;

    LastMatch(Pattern pattern) {
        this.pattern = pattern;
    }

    /** The first group that took part in the match, or else all of the match. */
    Optional<String> text() {
        return Optional.ofNullable(last);
    }

    @Override
    public void accept(byte[] bytes, int length) {
        undecoded = ByteBuffer.allocate(undecoded.remaining() + length)
                .put(undecoded)
                .put(bytes, 0, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(undecoded.remaining());
        decoder.decode(undecoded, text, false);
        window.append(text.flip());
        if (window.length() >= WINDOW) {
            // A match that starts near the end may go on in what comes next.
            search(window.length() - LONGEST_MATCH);
            int dropped = Math.max(0, searched - LOOK_BEHIND);
            window.delete(0, dropped);
            searched -= dropped;
        }
    }

    @Override
    public void end() {
        search(window.length());
    }

    private void search(int startsBefore) {
        Matcher match = pattern.matcher(window)
                .region(searched, window.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        searched = Math.max(searched, startsBefore);
        while (match.find() && match.start() < startsBefore) {
            if (match.end() > match.start()) {
                last = pick(match);
                searched = Math.max(searched, match.end());
            }
        }
    }

    private static String pick(Matcher match) {
        for (int group = 1; group <= match.groupCount(); group++) {
            if (match.group(group) != null) {
                return match.group(group);
            }
        }
        return match.group();
    }
}
