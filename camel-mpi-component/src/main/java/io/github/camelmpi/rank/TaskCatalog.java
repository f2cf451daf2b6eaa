package io.github.camelmpi.rank;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TaskProvider;
import io.github.camelmpi.rank.program.ProgramTasks;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Headers;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One rank's tasks by name, and their life cycle. Only the task thread uses it. */
final class TaskCatalog implements AutoCloseable {

    /** Tasks that implement the endpoints' own operations; users are not shown them. */
    private static final String INTERNAL_PREFIX = "camel-mpi.";

    static final class Entry {
        private final Task<@Nullable Object, ?> task;
        private final String origin;
        private Type inputType = Object.class;
        private boolean started;

        @SuppressWarnings("unchecked") // every input is bound to inputType first
        private Entry(Task<?, ?> task, String origin) {
            this.task = (Task<@Nullable Object, ?>) task;
            this.origin = origin;
        }

        Task<@Nullable Object, ?> task() {
            return task;
        }

        @SuppressWarnings("NullAway") // it does not follow nullness through type arguments
        @Nullable
        Object run(@Nullable Object untyped, TaskContext context) throws Exception {
            // Only bytes need the headers, which most tasks never decode.
            Object input = untyped instanceof byte[]
                    ? Binding.bind(untyped, inputType, Headers.charset(context.headers()))
                    : Binding.bind(untyped, inputType);
            return task.run(input, context);
        }

        boolean isStarted() {
            return started;
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private final ArrayDeque<AutoCloseable> toClose = new ArrayDeque<>();

    /** What the configuration declares replaces what the class path offers under the same name. */
    void load(RankSettings settings, RankContext rank, Consumer<Frame.Notice> host) throws Exception {
        Map<String, Entry> offered = new HashMap<>();
        for (Task<?, ?> task : ServiceLoader.load(Task.class)) {
            add(offered, task.name(), task, task.getClass().getName());
        }
        for (TaskProvider provider : ServiceLoader.load(TaskProvider.class)) {
            if (provider instanceof RankSettings.Aware aware) {
                aware.setRankSettings(settings);
            }
            addAll(offered, provider, rank);
        }
        Map<String, Entry> declared = new HashMap<>();
        settings.tasks().forEach((name, type) -> add(declared, name, instantiate(name, type), type));
        if (!settings.programs().specs().isEmpty()) {
            addAll(declared, new ProgramTasks(settings.programs(), settings.maxPayloadBytes(), host), rank);
        }
        Task<Object, Object> echo = (input, context) -> input;
        entries.put("echo", new Entry(echo, "built in"));
        entries.putAll(offered);
        entries.putAll(declared);
    }

    List<String> names() {
        return entries.keySet().stream()
                .filter(name -> !name.startsWith(INTERNAL_PREFIX))
                .sorted()
                .toList();
    }

    Entry find(String name) {
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new InvalidInputException(
                    "unknown task \"" + name + "\"; the tasks are " + String.join(", ", names()));
        }
        return entry;
    }

    void start(Entry entry, RankContext rank) throws Exception {
        if (!entry.started) {
            entry.inputType = Binding.typeParameter(entry.task.getClass(), Task.class, 0);
            entry.task.start(rank);
            entry.started = true;
            toClose.push(entry.task::close);
        }
    }

    /** Closes in the reverse order of starting, and goes on past failures. */
    @Override
    public void close() {
        for (AutoCloseable next = toClose.poll(); next != null; next = toClose.poll()) {
            try {
                next.close();
            } catch (Exception | LinkageError | AssertionError e) {
                LoggerFactory.getLogger(TaskCatalog.class).warn("A task failed to close", e);
            }
        }
    }

    private void addAll(Map<String, Entry> to, TaskProvider provider, RankContext rank) throws Exception {
        toClose.push(provider::close);
        provider.tasks(rank)
                .forEach((name, task) -> add(to, name, task, provider.getClass().getName()));
    }

    private static void add(Map<String, Entry> to, String name, Task<?, ?> task, String origin) {
        Entry earlier = to.put(name, new Entry(task, origin));
        if (earlier != null) {
            throw new InvalidInputException(
                    "two tasks are named " + name + ": from " + earlier.origin + " and " + origin);
        }
    }

    private static Task<?, ?> instantiate(String name, String className) {
        String where = "tasks[" + name + "]=" + className;
        try {
            Class<?> type =
                    Class.forName(className, false, Thread.currentThread().getContextClassLoader());
            if (!Task.class.isAssignableFrom(type)) {
                throw new InvalidInputException(where + " does not implement " + Task.class.getName());
            }
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return (Task<?, ?>) constructor.newInstance();
        } catch (ClassNotFoundException e) {
            throw new InvalidInputException(where + " is not on the ranks' class path");
        } catch (InvocationTargetException e) {
            throw new InvalidInputException(where + " failed in its constructor", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new InvalidInputException(where + " must be a concrete class with a constructor without parameters");
        }
    }
}
