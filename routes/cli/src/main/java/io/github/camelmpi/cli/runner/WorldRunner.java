package io.github.camelmpi.cli.runner;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.world.Attached;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/** Gives a command its world, whatever the launcher, and ends it however the command ends. */
public final class WorldRunner {

    /** What a command does. Ctrl-C and SIGTERM interrupt it. */
    @FunctionalInterface
    public interface Work<T> {
        /** Returns the exit status. */
        int run(T on) throws Exception;
    }

    private WorldRunner() {}

    /** Returns the work's exit status, or 0 on an attached rank that only served. */
    public static int with(Settings settings, Work<World> work) throws Exception {
        try (SignalHandler signals = new SignalHandler()) {
            if (settings.world().getLauncher() == LauncherKind.ATTACHED) {
                AtomicInteger status = new AtomicInteger(ExitStatus.DONE);
                Attached.run(settings.world(), world -> {
                    signals.listen();
                    status.set(run(work, world));
                });
                return status.get();
            }
            signals.listen();
            shareClassArchive(settings);
            try (World world = World.create(settings.world())) {
                if (settings.launchesEarly()) {
                    Daemons.start("camel-mpi-launch", () -> launch(world));
                }
                return run(work, world);
            }
        }
    }

    private static int run(Work<World> work, World world) throws Exception {
        try {
            return work.run(world);
        } finally {
            Thread.interrupted();
            Terminal.endProgress();
        }
    }

    /** The ranks' class path starts with the host's, so the same Java can use the start script's archive for them. */
    private static void shareClassArchive(Settings settings) {
        String archive = System.getProperty("camelmpi.archive");
        if (archive != null
                && settings.world().getJava() == null
                && !settings.world().launchesIndirectly()) {
            settings.addRankJvmDefaults(
                    "-XX:SharedArchiveFile=" + archive,
                    "-Xlog:cds*=off",
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:ArchiveRelocationMode=0");
        }
    }

    private static void launch(World world) {
        try {
            world.start();
        } catch (MpiException e) {
            // The first work meets the same error, and reports it.
            LoggerFactory.getLogger(WorldRunner.class).debug("The launch failed", e);
        }
    }
}
