package io.github.camelmpi.rank.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ProgramSpec;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs real programs as rank 1 of 3 would, in a folder of their own. */
abstract class ProgramFixture {

    @TempDir
    Path folder;

    /** What the task's context answers, by method. */
    final Map<String, Object> context = new HashMap<>(Map.of(
            "rank",
            1,
            "size",
            3,
            "localRank",
            0,
            "host",
            "node",
            "attempt",
            2,
            "device",
            Optional.of("7"),
            "properties",
            Map.of(),
            "variables",
            Map.of(),
            "logDirectory",
            Optional.empty(),
            "communicator",
            answering(Communicator.class, Map.of("rank", 0, "size", 1))));

    final List<Frame.Notice> notices = new CopyOnWriteArrayList<>();

    String resultRegex;
    boolean answerPipe;
    ProgramSpec.JsonForm jsonForm = ProgramSpec.JsonForm.VALUES;
    long maxPayloadBytes = 1L << 30;

    private final List<AutoCloseable> open = new ArrayList<>();

    @BeforeEach
    void startWithoutHeaders() {
        context.put("headers", Map.of());
    }

    /** How many programs the JDK starts before the C library does. */
    int jdkStarts() {
        return 0;
    }

    @AfterAll
    static void startProgramsAsUsual() {
        System.clearProperty(Spawner.JDK_STARTS);
    }

    @BeforeEach
    void chooseHowProgramsStart() {
        System.setProperty(Spawner.JDK_STARTS, Integer.toString(jdkStarts()));
    }

    @AfterEach
    void closePrograms() throws Exception {
        for (AutoCloseable closeable : open) {
            closeable.close();
        }
        open.clear();
    }

    @SuppressWarnings("unchecked")
    Task<Object, Object> program(boolean persistent, String... words) {
        ProgramTasks programs = new ProgramTasks(
                new ProgramSettings(
                        List.of(new ProgramSpec(
                                "p",
                                CommandLines.quote(List.of(words)),
                                persistent
                                        ? new ProgramSpec.Persistent(answerPipe)
                                        : new ProgramSpec.OneShot(resultRegex, false),
                                jsonForm,
                                null)),
                        null,
                        false,
                        "GPU",
                        Map.of(),
                        folder.toString(),
                        null),
                maxPayloadBytes,
                notices::add);
        Task<Object, Object> task = (Task<Object, Object>)
                programs.tasks(answering(TaskContext.class, context)).get("p");
        open.add(task::close);
        open.add(programs::close);
        return task;
    }

    Object run(Task<Object, Object> task, Object input) throws Exception {
        return task.run(input, answering(TaskContext.class, context));
    }

    List<String> warnings() {
        return notices.stream()
                .filter(notice -> !notice.spoilsResults())
                .map(Frame.Notice::text)
                .toList();
    }

    /** Interrupts the task once its program has made the file "ready". */
    void interruptWhenReady(Task<Object, Object> task, Object input) {
        FutureTask<Object> result = new FutureTask<>(() -> run(task, input));
        Thread thread = new Thread(result);
        thread.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("ready")));
        thread.interrupt();
        assertThat(result)
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withCauseInstanceOf(InterruptedException.class);
    }

    /** Waits for the death of the processes that the file "pids" lists. */
    void assertAllDie(int count) throws IOException {
        List<String> pids = Files.readAllLines(folder.resolve("pids"));
        assertThat(pids).hasSize(count);
        await().atMost(Duration.ofSeconds(30)).until(() -> pids.stream().noneMatch(ProgramFixture::isRunning));
    }

    private static boolean isRunning(String pid) {
        try {
            return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }

    private static <T> T answering(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> answers.get(method.getName())));
    }
}
