package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.world.launch.PosixSession;
import io.github.camelmpi.world.remote.cluster.Agent;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import io.github.camelmpi.world.remote.protocol.MessageStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection to the cluster: an ssh process, from the script that stages the code to the agent's last message. */
final class AgentProcess implements AutoCloseable {

    private static final String MARK = "@camel-mpi ";
    private static final Pattern SAID = Pattern.compile(MARK + "(\\w+) ?(.*)");
    private static final int KEPT_LINES = 20;
    private static final int LONGEST_LINE = 8192;

    private final Process process;
    private final Thread errorReader;
    private final Queue<String> lastErrors = new ConcurrentLinkedQueue<>();
    private final AtomicLong progress = new AtomicLong();
    private final Map<String, String> facts = new ConcurrentHashMap<>();
    private volatile @Nullable MessageStream stream;

    /** Without a terminal, ssh can ask for no password, and Ctrl-C leaves it to clean up with. */
    AgentProcess(List<String> shell) throws IOException {
        process = new ProcessBuilder(inOwnSession(shell)).start();
        errorReader = Daemons.start(
                "camel-mpi-ssh-errors",
                () -> process.errorReader(StandardCharsets.UTF_8).lines().forEach(this::noteError));
    }

    static List<String> inOwnSession(List<String> command) {
        return Stream.concat(PosixSession.setsid().stream(), command.stream()).toList();
    }

    /**
     * Prepares the world's folder, sends what the cluster lacks, and starts the agent.
     *
     * @param files the user's
     */
    MessageStream start(RemoteScript script, List<Staging.Item> jars, List<Staging.Item> files) throws IOException {
        Map<String, Staging.Item> items = new LinkedHashMap<>();
        Stream.concat(jars.stream(), files.stream()).forEach(item -> items.put(item.name(), item));
        script.call("echo", "\n" + MARK + "hello").call("begin_world");
        script.call(
                "stage",
                items.values().stream()
                        .map(item -> item.name() + ":" + item.size())
                        .toList());
        script.call(
                "place",
                files.stream()
                        .flatMap(file -> Stream.of(
                                file.name(),
                                Files.isExecutable(file.file()) ? "u+rwx" : "u+rw",
                                Objects.requireNonNull(file.place()).toString()))
                        .toList());
        script.call(
                "start_agent",
                Stream.concat(Stream.of(Agent.class.getName()), jars.stream().map(Staging.Item::name))
                        .toList());
        OutputStream out = process.getOutputStream();
        out.write(script.toString().getBytes(StandardCharsets.UTF_8));
        out.flush();

        // Anything else is what the user's shell prints as it starts.
        List<Staging.Item> missing = new ArrayList<>();
        for (String line = readLine(); !line.equals(AgentMessage.GREETING); line = readLine()) {
            Matcher said = SAID.matcher(line);
            if (!said.matches()) {
                continue;
            }
            String value = said.group(2);
            switch (said.group(1)) {
                case "missing" -> missing.add(Objects.requireNonNull(items.get(value)));
                case "send" -> send(missing, out);
                default -> facts.put(said.group(1), value);
            }
        }
        MessageStream started = new MessageStream(process.getInputStream(), out, this::close);
        stream = started;
        return started;
    }

    /** What the script has said: its "directory", the world's "folder", or only "hello". */
    Optional<String> fact(String name) {
        return Optional.ofNullable(facts.get(name));
    }

    /** A count that grows for as long as the connection lives. */
    long progress() {
        MessageStream started = stream;
        return progress.get() + (started == null ? 0 : started.bytesRead());
    }

    boolean hasAgent() {
        return stream != null;
    }

    /** Why it ended, in ssh's or the script's own words. */
    String lastWords() throws InterruptedException {
        process.waitFor(1, TimeUnit.SECONDS);
        errorReader.join(500);
        String words = ControlCharacters.escape(String.join("\n", lastErrors));
        return !words.isEmpty()
                ? words
                : process.isAlive() ? "it sent what no agent sends" : "it ended with status " + process.exitValue();
    }

    /** Ends it, with a reason for {@link #lastWords}. */
    void abort(String why) {
        noteError(why);
        close();
    }

    /** A jump host's process would keep the pipes open. A shared master connection is no descendant. */
    @Override
    public void close() {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.toHandle().destroyForcibly();
        helpers.forEach(ProcessHandle::destroy);
    }

    private void send(List<Staging.Item> missing, OutputStream out) throws IOException {
        if (!missing.isEmpty()) {
            long bytes = missing.stream().mapToLong(Staging.Item::size).sum();
            ClusterLog.LOG.info(
                    "Staging {} of the application's files on the cluster ({} kB)", missing.size(), bytes / 1000 + 1);
        }
        byte[] buffer = new byte[1 << 16];
        for (Staging.Item item : missing) {
            try (InputStream in = Files.newInputStream(item.file())) {
                for (long left = item.size(); left > 0; left -= buffer.length) {
                    // A file that has shrunk is padded, and then fails its checksum.
                    int count = (int) Math.min(left, buffer.length);
                    in.readNBytes(buffer, 0, count);
                    out.write(buffer, 0, count);
                    progress.addAndGet(count);
                }
            }
        }
        out.flush();
    }

    private String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = process.getInputStream().read();
                next != '\n';
                next = process.getInputStream().read()) {
            if (next < 0) {
                throw new EOFException();
            }
            if (line.size() < LONGEST_LINE) {
                line.write(next);
            }
        }
        progress.incrementAndGet();
        return line.toString(StandardCharsets.UTF_8);
    }

    private void noteError(String line) {
        if (!line.isBlank() && lastErrors.add(line.strip()) && lastErrors.size() > KEPT_LINES) {
            lastErrors.poll();
        }
    }
}
