package io.github.camelmpi.world.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * The shell script that becomes a rank's JVM. It does what only the rank's own machine can: see whether the files are
 * there, and share out the memory. The JVM's arguments are in a file, so no class path is too long.
 */
final class RankScript {

    /** Java's own choice is at least 126 MiB, which many ranks in a small job cannot have. */
    private static final String SIZE_HEAP = """
            if [ -n "$memory_mib" ]; then
                heap=$((memory_mib * heap_share / 10000))
                set -- "$@" -Xmx$((heap < %1$s ? %1$s : heap))m -Xms$((heap < %2$s ? heap / 2 + 2 : %2$s))m
            fi""".formatted(RankJvm.SMALLEST_HEAP_MIB, RankJvm.INITIAL_HEAP_MIB);

    private static final String NEED = "need() { [ -e \"$2\" ] || {"
            + " echo \"host $(uname -n) cannot see $1 at $2. It must be at that path on every host$3.\" >&2; exit 1; }; }";

    static final String SCRIPT = "rank.sh";
    static final String ARGUMENTS = "jvm-arguments";
    static final String START = NEED
            + "; need 'the launch files' \"$0\" '; set sharedDirectory to a folder on a shared file system'; . \"$0\"";

    private final List<String> lines = new ArrayList<>();
    private String endReport = "";

    /** Ends the launch, naming the host and the path, where a host lacks it. */
    void require(String what, Path path) {
        lines.add("need " + quote(what) + " " + quote(path));
    }

    void changeTo(Path folder) {
        require("the working directory", folder);
        lines.add("cd " + quote(folder) + " || exit 1");
    }

    /** Sets a variable after the launcher has had its say; an empty value removes it. */
    void export(String name, String value) {
        lines.add(assignment(name, value));
    }

    /** Says how many ranks share the machine's memory, where some of them belong to other jobs. */
    void shareMemoryAmong(int ranks) {
        lines.add("machine_ranks=" + ranks);
    }

    /** Takes back a value that was meant for the launcher alone, in the ranks that inherit it. */
    void restore(String name, String launchers, String own) {
        lines.add("[ \"$" + name + "\" != " + quote(launchers) + " ] || " + assignment(name, own));
    }

    /** Points a variable that the user has not set at a folder, on the machine that has the folder. */
    void exportWherePresent(String name, Path folder) {
        lines.add("[ -n \"$%s\" ] || [ ! -d %s ] || export %1$s=%2$s".formatted(name, quote(folder)));
    }

    /** Has the script outlive the JVM and say how that ended, before the launcher notices and kills the other ranks. */
    void reportEnd() {
        endReport = "camel-mpi-ended-" + UUID.randomUUID() + " ";
    }

    /** What comes before the JVM's exit status. No task knows it, so none can blame a rank by what it prints. */
    String endReport() {
        return endReport;
    }

    /**
     * Writes the script and the JVM's arguments into the folder, and returns the command that runs it.
     *
     * @param sizeHeap whether the arguments leave the heap's size to the script
     */
    List<String> write(Path folder, Path java, List<String> arguments, boolean sizeHeap) throws IOException {
        Charset names = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
        Path argumentFile = folder.resolve(ARGUMENTS);
        Files.write(
                argumentFile,
                String.join(
                                "\n",
                                arguments.stream().map(RankScript::quoteForJava).toList())
                        .getBytes(names));
        List<String> script = new ArrayList<>(lines);
        script.add(memoryFunctions());
        script.add("find_memory ''; share_memory");
        script.add("set -- -XX:MaxRAMPercentage=$heap_percent");
        script.add("[ ! -d \"$TMPDIR\" ] || [ ! -w \"$TMPDIR\" ] || set -- \"$@\" \"-Djava.io.tmpdir=$TMPDIR\"");
        script.add(sizeHeap ? SIZE_HEAP : "set -- \"$@\" ${memory_mib:+-XX:MaxRAM=${memory_mib}m}");
        String jvm = quote(java) + " \"$@\" " + quote("@" + argumentFile);
        script.add(
                endReport.isEmpty()
                        ? "exec " + jvm + "\n"
                        : jvm + " </dev/null\nstatus=$?; echo " + endReport + "$status >&2; exit $status\n");
        Path file =
                Files.write(folder.resolve(SCRIPT), String.join("\n", script).getBytes(names));
        return List.of("/bin/sh", "-c", START, file.toString());
    }

    static String memoryFunctions() throws IOException {
        try (InputStream in = Objects.requireNonNull(RankScript.class.getResourceAsStream("memory.sh"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String assignment(String name, String value) {
        return value.isEmpty() ? "unset " + name : "export " + name + "=" + quote(value);
    }

    private static String quote(Object word) {
        return "'" + word.toString().replace("'", "'\\''") + "'";
    }

    private static String quoteForJava(String word) {
        return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
