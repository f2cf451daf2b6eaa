package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.world.LaunchConfiguration;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How many ranks a job has, and where they may run.
 *
 * @param slots how many ranks the machines have room for
 * @param ranksPerMachine set when the ranks must be spread evenly, so that every machine's devices are used
 * @param remote whether a rank may be on another machine
 */
record Layout(int size, int slots, Hosts hosts, OptionalInt ranksPerMachine, boolean remote) {

    /** With any of these, mpirun finds other machines by itself. */
    private static final List<String> OTHER_SCHEDULERS = List.of("PBS_NODEFILE", "PE_HOSTFILE", "LSB_JOBID");

    private static final List<String> DEFAULT_HOST_FILES =
            List.of("OMPI_MCA_orte_default_hostfile", "PRTE_MCA_prte_default_hostfile");

    private static final String CLUSTER_ARGUMENT = "-H|-rf|--?(host|(default-)?hostfile|machinefile|rankfile)(=.*)?";

    static Layout of(LaunchConfiguration options, Map<String, String> environment, int cores) {
        Hosts hosts = hosts(options);
        Optional<Allocation> allocation = Allocation.of(environment);
        boolean remote = options.getLauncher() == LauncherKind.SRUN
                || !hosts.areAllThisMachine()
                || allocation.filter(Allocation::remote).isPresent()
                || OTHER_SCHEDULERS.stream().anyMatch(environment::containsKey)
                || DEFAULT_HOST_FILES.stream().anyMatch(environment::containsKey)
                || Words.split("launcherArguments", options.getLauncherArguments()).stream()
                        .anyMatch(word -> word.matches(CLUSTER_ARGUMENT));
        int slots = hosts.isEmpty() ? allocation.map(Allocation::tasks).orElse(cores) : hosts.totalSlots();
        int machines = hosts.isEmpty()
                ? allocation.map(Allocation::machines).orElse(1)
                : hosts.slots().size();
        int size = size(options, environment, remote, machines, slots);
        OptionalInt perMachine = machines > 1 && hasDevices(options)
                ? OptionalInt.of((size + machines - 1) / machines)
                : OptionalInt.empty();
        return new Layout(size, slots, hosts, perMachine, remote);
    }

    /** The size of a world on this machine alone. */
    static int localSize(LaunchConfiguration options, Map<String, String> environment, int cores) {
        return size(options, environment, false, 1, cores);
    }

    /** Whether the host runs in a batch system's job. */
    static boolean isScheduled(Map<String, String> environment) {
        return Allocation.of(environment).isPresent()
                || OTHER_SCHEDULERS.stream().anyMatch(environment::containsKey);
    }

    boolean oversubscribed() {
        return size > slots;
    }

    private static boolean hasDevices(LaunchConfiguration options) {
        return options.getDevices() != null && !options.getDevices().isBlank();
    }

    private static int size(
            LaunchConfiguration options, Map<String, String> environment, boolean remote, int machines, int slots) {
        Integer ranks = options.getRanks();
        if (ranks != null && ranks < 1) {
            throw new InvalidInputException("ranks is " + ranks + ", expected 1 or more");
        }
        String devices = Objects.requireNonNullElse(options.getDevices(), "");
        if (!hasDevices(options) || (remote && ranks != null && Devices.isAuto(devices))) {
            return ranks != null ? ranks : slots;
        }
        // A list for other machines can only be checked for its form; auto takes them to be like this one.
        List<String> each =
                remote && !Devices.isAuto(devices) ? Devices.listed(devices) : Devices.resolve(devices, environment);
        return ranks != null ? ranks : each.size() * machines;
    }

    private static Hosts hosts(LaunchConfiguration options) {
        String list = options.getHosts();
        String file = options.getHostFile();
        if (list != null && file != null) {
            throw new InvalidInputException("hosts and hostFile are both set; give one of them");
        }
        if ((list != null || file != null) && options.getLauncher() == LauncherKind.SRUN) {
            throw new InvalidInputException((list != null ? "hosts" : "hostFile") + " does not go with launcher=srun,"
                    + " where Slurm chooses the machines; put --nodelist in launcherArguments");
        }
        return list != null ? Hosts.parse(list) : file != null ? Hosts.read(Path.of(file)) : Hosts.NONE;
    }
}
