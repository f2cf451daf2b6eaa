package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.rank.Rank;
import io.github.camelmpi.rank.RankMain;
import io.github.camelmpi.transport.Transport;
import io.github.camelmpi.transport.Transports;
import io.github.camelmpi.world.local.AttachedLauncher;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a world of the MPI job that the application was started in. Every process makes the same call: rank 0 runs the
 * application and computes too, and the others serve it until it returns.
 *
 * <pre>{@code
 * Attached.run(configuration, world -> System.out.println(world.all(TaskSpec.of("echo"), 1).await()));
 * }</pre>
 *
 * <p>The ranks cannot be launched again, so one that dies or will not stop ends the job with a status other than 0.
 */
public final class Attached {

    /** What rank 0 does with the world, which is closed when it returns. */
    @FunctionalInterface
    public interface Application {
        void run(World world) throws Exception;
    }

    private Attached() {}

    /** Uses all the job's ranks. It initialises and finalises MPI, unless the caller has initialised it. */
    public static void run(WorldConfiguration configuration, Application application) throws Exception {
        MpiInstallation.prepareThisProcess(Launchers.installation(configuration));
        run(Transports.open(), configuration, application);
    }

    /**
     * Uses only the ranks of the caller's own {@code mpi.Intracomm}, in an MPI that the caller has initialised with
     * {@code THREAD_MULTIPLE} and will finalise. The communicator is still good afterwards.
     */
    public static void run(Object communicator, WorldConfiguration configuration, Application application)
            throws Exception {
        run(Transports.adopt(communicator), configuration, application);
    }

    private static void run(Transport transport, WorldConfiguration configuration, Application application)
            throws Exception {
        check(transport, configuration);
        Jhdf5Installation.prepareThisProcess(Launchers.installation(configuration));
        if (transport.world().rank() > 0) {
            Rank.serve(transport, Map.of(), RankMain::halt);
            transport.close();
            return;
        }
        AttachedLauncher launcher = new AttachedLauncher(transport);
        try (World world = HostedWorld.create(configuration, launcher)) {
            world.start();
            application.run(world);
        } finally {
            if (launcher.stoppedInOrder()) {
                transport.close();
            }
        }
        if (!launcher.stoppedInOrder()) {
            throw new WorldUnavailableException("the attached ranks did not stop in good order, so the job ends");
        }
    }

    /** Every rank makes the same checks, so that all refuse together and none is left waiting. */
    private static void check(Transport transport, WorldConfiguration configuration) {
        int size = transport.world().size();
        Integer ranks = configuration.getRanks();
        try {
            if (ranks != null && ranks != size) {
                throw new InvalidInputException("ranks is " + ranks + ", but the attached job has " + size
                        + "; leave ranks out, or start the job with that many");
            }
            if (Objects.requireNonNullElse(configuration.getRanksPerJob(), size) < size
                    || configuration.usesRemoteFiles()) {
                throw new InvalidInputException(
                        "an attached world is the one job that it runs in, so it takes neither ranksPerJob nor ssh");
            }
            SettingsCheck.check(configuration, true);
            new CommunicatorTable(size, configuration.getCommunicators());
        } catch (InvalidInputException e) {
            transport.close();
            throw e;
        }
    }
}
