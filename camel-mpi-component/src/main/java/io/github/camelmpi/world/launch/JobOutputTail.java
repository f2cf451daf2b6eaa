package io.github.camelmpi.world.launch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps the end of what a job said, for an error message, and the rank that its launcher names as the first to die. */
final class JobOutputTail {

    private static final int LAUNCHER_LINES = 40;

    /** These stay, since the first complaint, such as ssh's, is often the cause of the pages that follow. */
    private static final int FIRST_LAUNCHER_LINES = 5;

    private static final int RANK_MESSAGES = 20;
    private static final int LINES_PER_MESSAGE = 8;
    private static final int LONGEST_LINE = 500;

    private final List<String> launcher = new ArrayList<>();

    /** From a message to the mark of the first rank that said it, since ranks mostly fail alike. */
    private final Map<String, String> ranks = new LinkedHashMap<>();

    private OptionalInt firstDead = OptionalInt.empty();
    private boolean blaming = true;

    /** Only the launcher's own lines are matched, so nothing that a task prints can blame a rank. */
    synchronized void addLauncherLine(String line) {
        for (Pattern report : LauncherProgram.DEATH_REPORTS) {
            Matcher death = report.matcher(line);
            if (blaming && death.find()) {
                blaming = false;
                firstDead = death.group(1) == null ? firstDead : OptionalInt.of(Integer.parseInt(death.group(1)));
            }
        }
        if (!line.matches("-{20,}")) {
            launcher.add(shorten(line));
        }
        if (launcher.size() > LAUNCHER_LINES) {
            launcher.remove(FIRST_LAUNCHER_LINES);
        }
    }

    /** Takes the report of a rank's own script. Only the first counts, since the others follow from it. */
    synchronized void rankEnded(int inJob, int inWorld, int status) {
        if (blaming) {
            blaming = false;
            firstDead = OptionalInt.of(inJob);
            launcher.add("rank " + inWorld
                    + (status > 128 ? " ended on signal " + (status - 128) : " ended with status " + status));
        }
    }

    synchronized void addRankMessage(String mark, String message) {
        ranks.putIfAbsent(
                message.lines()
                        .limit(LINES_PER_MESSAGE)
                        .map(JobOutputTail::shorten)
                        .collect(Collectors.joining("\n")),
                mark);
        if (ranks.size() > RANK_MESSAGES) {
            ranks.remove(ranks.keySet().iterator().next());
        }
    }

    synchronized void stopBlaming() {
        blaming = false;
    }

    synchronized OptionalInt firstDead() {
        return firstDead;
    }

    @Override
    public synchronized String toString() {
        List<String> lines = new ArrayList<>();
        ranks.forEach((message, mark) -> lines.add(mark + message));
        lines.addAll(launcher);
        return String.join("\n", lines);
    }

    private static String shorten(String line) {
        return line.length() <= LONGEST_LINE ? line : line.substring(0, LONGEST_LINE) + "...";
    }
}
