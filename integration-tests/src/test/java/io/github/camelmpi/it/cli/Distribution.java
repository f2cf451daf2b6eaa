package io.github.camelmpi.it.cli;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The packaged archive, unpacked under a path with spaces, and an ordinary user with an empty home to run it. */
final class Distribution {

    static final boolean AS_ROOT = new UnixSystem().getUid() == 0;

    private final Path root;
    private final Path home;

    Distribution(Path folder) throws IOException, InterruptedException {
        if (archive().isEmpty()) {
            Invocation.shell(
                            folder, "cd \"$(dirname \"$CLI\")/..\" && mvn -B -q -pl routes/cli -am -DskipTests package")
                    .exitsWith(0);
        }
        root = Files.createDirectory(folder.resolve("my tools"));
        home = Files.createDirectory(folder.resolve("my home"));
        List<String> unpack = List.of(
                "tar", "-xzf", archive().orElseThrow().toString(), "--strip-components=1", "-C", root.toString());
        new Invocation(folder, Map.of(), unpack).exitsWith(0);
        Invocation.shell(folder, "chmod a+rx . 'my tools' && chmod a+rwx 'my home'")
                .exitsWith(0);
    }

    Path root() {
        return root;
    }

    Path home() {
        return home;
    }

    /** Starts a line of bash in the user's home, with only the given variables; {@code prefix} runs before that. */
    Invocation shell(List<String> prefix, Map<String, String> variables, String script) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        if (AS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of("env", "-i", "HOME=" + home, "CLI=" + root.resolve("bin/camel-mpi")));
        variables.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(List.of("/bin/bash", "-ec", script));
        return new Invocation(home, Map.of(), command);
    }

    private static Optional<Path> archive() throws IOException {
        Path target = Files.createDirectories(Invocation.CHECKOUT.resolve("routes/cli/target"));
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(target, "camel-mpi-*-bin.tar.gz")) {
            List<Path> found = new ArrayList<>();
            archives.forEach(found::add);
            return found.stream().max(Path::compareTo);
        }
    }
}
