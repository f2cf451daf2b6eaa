package io.github.camelmpi.world.remote;

import io.github.camelmpi.support.program.CommandLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** A script for bash on the cluster: the functions of {@code remote.sh}, a world's variables, and calls. */
final class RemoteScript {

    private static final String FUNCTIONS = functions();

    private final StringBuilder text = new StringBuilder(FUNCTIONS);

    RemoteScript(RemoteSettings settings, String worldId) {
        SbatchOptions sbatch = settings.sbatch();
        set("directory", settings.directory());
        set("shared", Objects.requireNonNullElse(settings.sharedDirectory(), ""));
        set("world_id", worldId);
        set(
                "java_option",
                Objects.requireNonNullElse(settings.launch().installation().java(), ""));
        set("prologue", settings.prologue());
        set("grace", Long.toString(settings.reconnectTimeout().toSeconds()));
        set("uses_slurm", sbatch == null ? "" : "yes");
        text.append("slurm_words=(")
                .append(CommandLines.quote(sbatch == null ? List.of() : sbatch.clusterWords()))
                .append(")\n");
    }

    RemoteScript set(String variable, Object value) {
        text.append(variable)
                .append('=')
                .append(CommandLines.quote(List.of(value.toString())))
                .append('\n');
        return this;
    }

    /** Each argument stays one word, whatever it holds. */
    RemoteScript call(String function, Collection<?> arguments) {
        text.append(function)
                .append(' ')
                .append(CommandLines.quote(
                        arguments.stream().map(Object::toString).toList()))
                .append('\n');
        return this;
    }

    RemoteScript call(String function, Object... arguments) {
        return call(function, List.of(arguments));
    }

    /** As one command, so that bash has read all of it before anything else comes on standard input. */
    @Override
    public String toString() {
        return "{\n" + text + "exit\n}\n";
    }

    private static String functions() {
        try (InputStream in = Objects.requireNonNull(RemoteScript.class.getResourceAsStream("remote.sh"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("(?m)^ *#.*\n", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
