package io.github.camelmpi.it.component;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.slf4j.MDC;

/** The tasks that the route tests run. */
public final class Tasks {

    static final int RANKS = 3;

    private Tasks() {}

    static WorldConfiguration on(LauncherKind launcher) {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setLauncher(launcher);
        configuration.setRanks(RANKS);
        for (Class<?> type : Tasks.class.getClasses()) {
            if (Task.class.isAssignableFrom(type)) {
                String name = type.getSimpleName();
                configuration.getTasks().put(Character.toLowerCase(name.charAt(0)) + name.substring(1), type.getName());
            }
        }
        return configuration;
    }

    public record Point(double x, double y) {}

    public static final class Square implements Task<Long, Long> {
        @Override
        public Long run(Long number, TaskContext context) {
            if (number < 0) {
                throw new IllegalArgumentException("no squares of " + number);
            }
            return number * number;
        }
    }

    public static final class Mirror implements Task<Point, Point> {
        @Override
        public Point run(Point point, TaskContext context) {
            return new Point(point.y(), point.x());
        }
    }

    public static final class WhoAmI implements Task<Object, Integer> {
        @Override
        public Integer run(Object ignored, TaskContext context) {
            if (Integer.valueOf(context.rank()).equals(ignored)) {
                throw new IllegalStateException("not me");
            }
            context.resultHeaders().put("speaker", context.rank());
            return context.rank();
        }
    }

    public static final class GroupSize implements Task<Object, Integer> {
        @Override
        public Integer run(Object ignored, TaskContext context) {
            return context.communicator().size();
        }
    }

    /** Returns the headers that it got, and sends its input back as headers. */
    public static final class SwapHeaders implements Task<Map<String, Object>, Map<String, Object>> {
        @Override
        public Map<String, Object> run(Map<String, Object> reply, TaskContext context) {
            context.resultHeaders().putAll(reply);
            return context.headers();
        }
    }

    public static final class ThirdTimeLucky implements Task<Object, String> {
        @Override
        public String run(Object ignored, TaskContext context) throws IOException {
            if (context.attempt() < 3) {
                throw new IOException("try " + context.attempt());
            }
            return "lucky";
        }
    }

    /** Ends its JVM on every try before the one that the input names. */
    public static final class Die implements Task<Integer, Integer> {
        @Override
        public Integer run(Integer survivingAttempt, TaskContext context) {
            if (context.attempt() < survivingAttempt) {
                Runtime.getRuntime().halt(9);
            }
            return context.attempt();
        }
    }

    /** Waits at the {@link Gate} whose folder is its input. A number passes straight through, unless it is negative. */
    public static final class Pass implements Task<Object, Object> {
        @Override
        public Object run(Object input, TaskContext context) throws Exception {
            if (input instanceof String folder) {
                new Gate(Path.of(folder)).pass();
                return "passed";
            }
            if (((Number) input).intValue() < 0) {
                throw new IllegalArgumentException("negative");
            }
            return input;
        }
    }

    /** Says how often it has run on its rank. */
    public static final class Count implements Task<Object, Integer> {
        private int runs;

        @Override
        public Integer run(Object ignored, TaskContext context) {
            return ++runs;
        }
    }

    public static final class HalfWay implements Task<String, String> {
        @Override
        public String run(String folder, TaskContext context) throws Exception {
            context.progress(1, 2);
            new Gate(Path.of(folder)).pass();
            return "passed";
        }
    }

    public static final class LogContext implements Task<Object, Map<String, String>> {
        @Override
        public Map<String, String> run(Object ignored, TaskContext context) {
            return MDC.getCopyOfContextMap();
        }
    }

    /** A folder by which a test holds tasks up, in whatever process they run. */
    record Gate(Path folder) {

        String input() {
            return folder.toString();
        }

        void pass() throws IOException, InterruptedException {
            Files.createTempFile(folder, "arrived", "");
            try (WatchService changes = folder.getFileSystem().newWatchService()) {
                WatchKey created = folder.register(changes, StandardWatchEventKinds.ENTRY_CREATE);
                while (!Files.exists(folder.resolve("open"))) {
                    changes.take().pollEvents();
                    created.reset();
                }
            } catch (InterruptedException e) {
                Files.createTempFile(folder, "interrupted", "");
                throw e;
            }
        }

        void open() throws IOException {
            Files.createFile(folder.resolve("open"));
        }

        void awaitArrivals(int count) {
            await("arrived", count);
        }

        void awaitInterrupts(int count) {
            await("interrupted", count);
        }

        private void await(String prefix, int count) {
            Awaitility.await().atMost(Routing.PATIENCE).until(() -> {
                try (Stream<Path> files = Files.list(folder)) {
                    return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                                    .count()
                            >= count;
                }
            });
        }
    }
}
