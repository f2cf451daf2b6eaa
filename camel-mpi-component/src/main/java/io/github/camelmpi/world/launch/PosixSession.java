package io.github.camelmpi.world.launch;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A launcher in a POSIX session of its own. The terminal's Ctrl-C then reaches only the host, and the local ranks can
 * be found even after the launcher has died, because they stay in its session.
 */
public final class PosixSession {

    /**
     * Becomes the launcher, after leaving a watcher on the pipe from the host. The pipe closes when the launcher has
     * ended or the host has died; in the second case the watcher ends the job, even if its ranks are stopped, and
     * removes the host's folders. The launcher's id is not reused while the watcher lives in its session.
     */
    private static final String PRELUDE = """
            exec 3<&0 </dev/null
            ( /bin/sh -c '
                read -r _ <&3
                marked() {
                    [ -z "$1" ] || printf @%s "$1" | grep -lsxzFf - /proc/[0-9]*/cmdline | cut -d/ -f3 |
                        while read -r id; do kill -KILL "$id"; done
                }
                kill -TERM "$1" && kill -CONT "$1" || { marked "$3"; exit 0; }
                for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do kill -0 "$1" && sleep 0.2; done
                marked "$3"
                printf %s "$2" | while IFS= read -r folder; do rm -rf -- "$folder"; done
                kill -KILL 0
              ' camel-mpi-watcher $$ "$1" "$2" >/dev/null 2>&1 & )
            shift 2
            exec "$@" 3<&-
            """;

    private static final int STAT_SESSION = 3;
    private static final int STAT_THREADS = 17;

    private final Process launcher;
    private final Optional<String> mark;

    private PosixSession(Process launcher, Optional<String> mark) {
        this.mark = mark;
        this.launcher = launcher;
    }

    /**
     * @param folders what to remove if the host is killed
     * @param mark text on the command line of each rank, if the launcher gives them sessions of their own
     */
    static PosixSession start(
            List<String> command, Map<String, String> environment, List<Path> folders, Optional<String> mark)
            throws IOException {
        List<String> whole = new ArrayList<>();
        setsid().ifPresent(setsid -> whole.addAll(List.of(
                setsid,
                "/bin/sh",
                "-c",
                PRELUDE,
                "sh",
                lines(folders),
                mark.map(folder -> folder + "/" + RankScript.ARGUMENTS).orElse(""))));
        whole.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(whole);
        // Only what differs is set, so inherited values keep bytes that Java cannot decode.
        environment.forEach((name, value) -> {
            if (!value.equals(System.getenv(name))) {
                builder.environment().put(name, value);
            }
        });
        return new PosixSession(builder.start(), mark);
    }

    /** The program that starts another in a session of its own, where the system has it. */
    public static Optional<String> setsid() {
        return Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(file -> Files.isExecutable(Path.of(file)))
                .findFirst();
    }

    private static String lines(List<Path> folders) {
        return folders.stream()
                .map(Path::toString)
                .filter(folder -> !folder.contains("\n"))
                .map(folder -> folder + "\n")
                .collect(Collectors.joining());
    }

    Process launcher() {
        return launcher;
    }

    /** The processes that still run in the session. A rank's reaper leaves it, so as to outlive the rank. */
    Set<ProcessHandle> members() {
        Set<ProcessHandle> members = new HashSet<>();
        String[] ids = new File("/proc").list((folder, name) -> Character.isDigit(name.charAt(0)));
        for (String id : ids == null ? new String[0] : ids) {
            if (isMember(id)) {
                ProcessHandle.of(Long.parseLong(id)).ifPresent(members::add);
            }
        }
        if (launcher.isAlive()) {
            members.add(launcher.toHandle());
        }
        return members;
    }

    private boolean isMember(String id) {
        try {
            String stat = Files.readString(Path.of("/proc", id, "stat"), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ");
            // A process shows as a zombie once its first thread has ended, while others may still run.
            return fields.length > STAT_THREADS
                    && (fields[STAT_SESSION].equals(Long.toString(launcher.pid())) || isMarked(id))
                    && !(fields[0].equals("Z") && fields[STAT_THREADS].equals("1"));
        } catch (IOException ended) {
            return false;
        }
    }

    private boolean isMarked(String id) throws IOException {
        if (mark.isEmpty()) {
            return false;
        }
        String words = new String(Files.readAllBytes(Path.of("/proc", id, "cmdline")), StandardCharsets.UTF_8);
        return words.endsWith("@" + mark.get() + "/" + RankScript.ARGUMENTS + "\0")
                || words.endsWith(RankScript.START + "\0" + mark.get() + "/" + RankScript.SCRIPT + "\0");
    }
}
