package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.installation.JavaInstallation;
import io.github.camelmpi.wire.log.LogRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** The options of a rank's JVM. */
public final class RankJvm {

    private static final Pattern SIZE = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([kmgt])(?:i?b)?");
    static final long SMALLEST_HEAP_MIB = 16;

    /** The serial collector sizes the young generation from the initial heap, and touches all of it. */
    static final long INITIAL_HEAP_MIB = 192;

    private static final String HEAP_OPTION = "-Xm[sxn].*|-XX:(Max|Min|Initial)(HeapSize|RAM).*";

    private final OptionalLong heapMib;
    private final List<String> given;
    private final List<String> givenAnywhere;
    private final Level logLevel;

    RankJvm(@Nullable String heap, List<String> given, Level logLevel, Map<String, String> environment) {
        heapMib = heap == null ? OptionalLong.empty() : OptionalLong.of(mebibytes(heap));
        this.logLevel = logLevel;
        this.given = given;
        if (!given.isEmpty() && !given.get(0).startsWith("-")) {
            throw new InvalidInputException(
                    "jvmOptions starts with " + given.get(0) + ", expected options such as -Xss4m");
        }
        if (heap != null && given.stream().anyMatch(option -> option.startsWith("-Xmx"))) {
            throw new InvalidInputException("heap and -Xmx in jvmOptions are both set; give one of them");
        }
        givenAnywhere = Stream.concat(
                        given.stream(),
                        Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                                .flatMap(name -> Stream.of(
                                        environment.getOrDefault(name, "").split("\\s+"))))
                .toList();
    }

    /**
     * The defaults, then the user's options, which therefore win.
     *
     * @param folder where a crash report goes, to be removed with it
     */
    List<String> options(JavaInstallation java, Map<String, String> properties, Path folder) {
        List<String> options = new ArrayList<>(List.of(
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                // Without safepoints in counted loops, a busy task could silence the heartbeat.
                "-XX:+UseCountedLoopSafepoints",
                "-XX:LoopStripMiningIter=1000",
                // Ten times the usual counts: optimising start-up code would take a core from the tasks.
                "-XX:Tier4InvocationThreshold=50000",
                "-XX:Tier4MinInvocationThreshold=6000",
                "-XX:Tier4CompileThreshold=150000",
                "-XX:Tier4BackEdgeThreshold=400000",
                "-XX:+UseTransparentHugePages",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.toString().replace("%", "%%") + "/hs_err_%p.log",
                "-Dslf4j.provider=io.github.camelmpi.rank.log.RankLogProvider",
                "-Dslf4j.internal.verbosity=WARN",
                "-D" + LogRecord.LEVEL_PROPERTY + "=" + logLevel));
        if (!isGiven("-XX:\\+Use\\w+GC")) {
            options.add("-XX:+UseSerialGC");
            if (!isGiven("-XX:M..HeapFreeRatio.*")) {
                // A heap that hugs its live data needs a full collection for every large payload.
                options.addAll(List.of("-XX:MinHeapFreeRatio=80", "-XX:MaxHeapFreeRatio=100"));
            }
        }
        heapMib.ifPresent(heap -> options.add("-Xmx" + heap + "m"));
        if (heapMib.isPresent() && !isGiven(HEAP_OPTION)) {
            options.add("-Xms" + Math.min(INITIAL_HEAP_MIB, heapMib.getAsLong()) + "m");
        }
        for (String stream : List.of("stdout", "stderr")) {
            options.add((java.feature() < 19 ? "-Dsun." : "-D") + stream + ".encoding=UTF-8");
        }
        if (java.feature() >= MpiInstallation.FOREIGN_JAVA) {
            options.add("--enable-native-access=ALL-UNNAMED");
        }
        properties.forEach((name, value) -> options.add("-D" + name + "=" + value));
        options.addAll(given);
        return options;
    }

    /** Whether the user has said nothing about the heap's size, so that each machine decides it. */
    boolean leavesHeapOpen() {
        return heapMib.isEmpty() && !isGiven(HEAP_OPTION);
    }

    private boolean isGiven(String pattern) {
        return givenAnywhere.stream().anyMatch(option -> option.matches(pattern));
    }

    private static long mebibytes(String heap) {
        Matcher size = SIZE.matcher(heap.strip().toLowerCase(Locale.ROOT));
        double mebibytes = size.matches()
                ? Double.parseDouble(size.group(1)) * Math.pow(1024, "kmgt".indexOf(size.group(2)) - 1)
                : 0;
        if (mebibytes < SMALLEST_HEAP_MIB) {
            throw new InvalidInputException("heap is \"" + heap + "\", expected a size of at least " + SMALLEST_HEAP_MIB
                    + "m, such as 512m or 4g");
        }
        return (long) mebibytes;
    }
}
