package io.github.camelmpi.it.contract;

import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.world.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/**
 * One task that does what its input says, so that a test can mix quick, slow and deadly inputs under one name. Ranks
 * and tests meet through files.
 */
public final class Step implements Task<List<Object>, Object> {

    public static final TaskSpec SPEC = TaskSpec.of("step");
    public static final Map<String, String> TASKS = Map.of("step", Step.class.getName());

    private final List<Object> remembered = new ArrayList<>();
    private RankContext startedOn;
    private int starts;

    /** A verb and its arguments; paths travel as text. */
    public static List<Object> of(Object... words) {
        return List.of(words).stream()
                .map(word -> word instanceof Path ? word.toString() : word)
                .toList();
    }

    /** The lines that {@code mark} has added to a file. */
    public static List<String> marks(Path file) {
        try {
            return Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void start(RankContext rank) {
        startedOn = rank;
        starts++;
    }

    @Override
    public void close() throws IOException {
        String file = startedOn.properties().get("closed");
        if (file != null) {
            mark(file, startedOn.rank());
        }
    }

    @Override
    public Object run(List<Object> words, TaskContext context) throws Exception {
        Object first = words.size() > 1 ? words.get(1) : null;
        return switch ((String) words.get(0)) {
            case "then" -> {
                Object last = null;
                for (Object step : words.subList(1, words.size())) {
                    last = run(list(step), context);
                }
                yield last;
            }
            case "onRank" -> first.equals(context.rank()) ? run(list(words.get(2)), context) : "elsewhere";
            case "onAttempt" -> first.equals(context.attempt()) ? run(list(words.get(2)), context) : "spared";
            case "value" -> first;
            case "rank" -> context.rank();
            case "members" -> context.communicator().members();
            case "sum" -> context.communicator().allReduce(context.rank() + 1, Reduction.sum());
            case "starts" -> starts;
            case "property" -> context.properties().get(first);
            case "remember" -> remembered.add(first);
            case "recall" -> {
                List<Object> all = List.copyOf(remembered);
                remembered.clear();
                yield all;
            }
            case "headers" -> {
                context.resultHeaders().put("seen", context.headers());
                yield context.variables();
            }
            case "progress" -> {
                context.progress(3, 4);
                yield null;
            }
            case "bytes" -> new byte[(Integer) first];
            case "mark" -> mark((String) first, context.rank());
            case "await" -> await(Path.of((String) first));
            case "throw" -> throw new OnlyHereException((String) first);
            case "unsendable" -> Thread.currentThread();
            default -> misbehave((String) words.get(0), first);
        };
    }

    private static Object misbehave(String verb, Object argument) throws Exception {
        switch (verb) {
            case "exit" -> System.exit((Integer) argument);
            case "halt" -> Runtime.getRuntime().halt(9);
            case "abort" -> {
                new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -ABRT " + ProcessHandle.current().pid())
                        .start();
                new CountDownLatch(1).await();
            }
            case "hoard" -> {
                List<long[]> hoard = new ArrayList<>();
                while (hoard.add(new long[1 << 22])) {
                    Thread.onSpinWait();
                }
            }
            case "spin" -> {
                long end = System.nanoTime() + (Integer) argument * 1_000_000L;
                while (System.nanoTime() < end) {
                    Thread.onSpinWait();
                }
            }
            case "child" -> {
                return new ProcessBuilder("sleep", "600").start().pid();
            }
            default -> throw new IllegalArgumentException(verb);
        }
        return verb;
    }

    private static Object mark(String file, int rank) throws IOException {
        Files.writeString(Path.of(file), rank + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        return rank;
    }

    /** Waits until the file exists, or until an interrupt. */
    public static Object await(Path gate) throws InterruptedException {
        while (!Files.exists(gate)) {
            Thread.sleep(5);
        }
        return "passed";
    }

    @SuppressWarnings("unchecked")
    private static List<Object> list(Object step) {
        return (List<Object>) step;
    }

    private static final class OnlyHereException extends Exception {
        OnlyHereException(String message) {
            super(message);
        }
    }
}
