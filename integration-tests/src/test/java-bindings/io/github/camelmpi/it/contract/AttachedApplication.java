package io.github.camelmpi.it.contract;

import io.github.camelmpi.world.Attached;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import mpi.Intracomm;
import mpi.MPI;
import org.junit.jupiter.api.Test;

/** A user's own main, as {@link AttachedContractTest} starts it under mpirun. */
public final class AttachedApplication {

    public static void main(String[] args) throws Exception {
        WorldConfiguration configuration = WorldContract.configuration();
        switch (args[0]) {
            case "contract" -> Attached.run(configuration, world -> runContract(world, Path.of(args[1])));
            case "dies" ->
                Attached.run(
                        configuration,
                        world -> world.all(Step.SPEC, Step.of("onRank", 1, Step.of("halt")))
                                .await());
            case "stuck" -> {
                configuration.setInterruptTimeout(Duration.ofMillis(200));
                Attached.run(
                        configuration,
                        world -> world.submit(Step.SPEC.withTimeout(Duration.ofMillis(100)), Step.of("spin", 600_000))
                                .join());
            }
            case "own" -> OwnCommunicator.run(configuration);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void runContract(World world, Path folder) throws Exception {
        WorldContract contract = new MpirunContractTest();
        contract.world = world;
        for (Method test : WorldContract.class.getDeclaredMethods()) {
            if (test.isAnnotationPresent(Test.class)) {
                Path own = Files.createDirectory(folder.resolve(test.getName()));
                test.invoke(contract, test.getParameterCount() == 0 ? new Object[0] : new Object[] {own});
                System.out.println("passed " + test.getName());
            }
        }
    }

    /** Of four processes, the last three make a world; the first never calls camel-mpi. */
    private static final class OwnCommunicator {
        static void run(WorldConfiguration configuration) throws Exception {
            MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE);
            int rank = MPI.COMM_WORLD.getRank();
            Intracomm own = MPI.COMM_WORLD.split(rank == 0 ? 0 : 1, rank);
            if (rank > 0) {
                Attached.run(
                        own,
                        configuration,
                        world -> System.out.println(
                                "sums " + world.all(Step.SPEC, Step.of("sum")).await()));
            }
            int[] count = {1};
            own.allReduce(count, 1, MPI.INT, MPI.SUM);
            MPI.COMM_WORLD.barrier();
            System.out.println("process " + rank + " still counts " + count[0]);
            MPI.Finalize();
        }
    }
}
