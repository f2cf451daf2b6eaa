package io.github.camelmpi.rank.program.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/**
 * Tells whether a signal to the whole job has reached a rank's programs. Slurm and systemd signal every process, and a
 * program that catches it may print a half-finished result and exit 0 before the rank's JVM has noticed. This shell
 * stands where a program does and catches nothing, so from the moment of such a signal it answers no more.
 */
final class SignalProbe implements AutoCloseable {

    private final Process shell;

    SignalProbe() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Reaper.inNewGroup(
                        List.of("/bin/sh", "-c", "while read -r _; do echo; done", "camel-mpi-signal-probe")))
                .redirectError(Redirect.DISCARD);
        builder.environment().clear();
        shell = builder.start();
    }

    /** Asks the shell itself, since the system reports a death only some time after the signal. */
    boolean wasSignalled() {
        try {
            shell.getOutputStream().write('\n');
            shell.getOutputStream().flush();
            return shell.getInputStream().read() < 0;
        } catch (IOException gone) {
            return true;
        }
    }

    boolean isAlive() {
        return shell.isAlive();
    }

    @Override
    public void close() {
        shell.destroyForcibly();
    }
}
