package io.github.camelmpi.flavour;

import io.github.camelmpi.api.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The mpirun that a rank starts for an MPI program, as a job that knows nothing of the rank's own. */
public final class ProgramMpirun {
    /** The system property that holds a rank's {@link Flavour#origin}, or is empty if that is no launcher. */
    static final String PROPERTY = "camelmpi.mpirun";

    /** For a shell in one of the program's processes: its number among those on its machine. */
    public static final String LOCAL_RANK = "${OMPI_COMM_WORLD_LOCAL_RANK-$MPI_LOCALRANKID}";

    /** The settings that say how this site's machines reach each other, rather than which job a process is in. */
    private static final Pattern SITE_SETTING = Pattern.compile(
            "(OMPI|PRTE)_MCA_(plm_(rsh|ssh)_\\w+|(btl|pml|mtl|osc|coll|io)(_\\w+)?|(oob_tcp|prte)_if_\\w+|mpi_yield_when_idle)");

    /** Variables that each machine sets for itself, or that mpirun passes on anyway. */
    private static final Pattern NOT_PASSED_ON =
            Pattern.compile("(SLURMD?|SSH|XDG|OMPI|PRTE)_.*|HOSTNAME|TMPDIR|OLDPWD|SHLVL|_|.*_VISIBLE_DEVICES|.*\\W.*");

    private ProgramMpirun() {}

    /**
     * The words up to the program.
     *
     * @param nodes how many processes each machine gets, this machine first
     * @param ofTheRank the rank's environment
     * @param environment the program's, which is changed
     * @param sessions a private folder on this machine
     */
    public static List<String> command(
            Path mpirun,
            Map<String, Integer> nodes,
            Map<String, String> ofTheRank,
            Map<String, String> environment,
            Path sessions) {
        environment.keySet().removeIf(RankEnvironment::describesTheJob);
        ofTheRank.forEach((name, value) -> {
            if (SITE_SETTING.matcher(name).matches()) {
                environment.put(name, value);
            }
        });
        int size = nodes.values().stream().mapToInt(Integer::intValue).sum();
        if (isMpich()) {
            return ProgramHydra.command(
                    hydra(mpirun, nodes, size, environment),
                    nodes.values().iterator().next(),
                    sessions);
        }
        List<String> command = new ArrayList<>(List.of(
                mpirun.toString(), "-n", Integer.toString(size), "--allow-run-as-root", "--bind-to", "none", "--host"));
        if (nodes.size() == 1) {
            // By this variable mpirun would take the whole Slurm job for its own.
            environment.remove("SLURM_JOBID");
            environment.put("OMPI_MCA_orte_tmpdir_base", sessions.toString());
            environment.put("PRTE_MCA_prte_tmpdir_base", sessions.toString());
            command.add("localhost:" + size);
            return command;
        }
        environment.remove(OpenMpiSettings.SHARED_MEMORY_FOLDER);
        command.add(slots(nodes));
        environment.keySet().stream()
                .filter(NOT_PASSED_ON.asMatchPredicate().negate())
                .sorted()
                .forEach(name -> Collections.addAll(command, "-x", name));
        if (environment.containsKey("SLURM_JOBID")) {
            Mpirun.narrowSlurmJob(nodes, environment);
        }
        return command;
    }

    /**
     * Refuses a program that is linked to the other family's library. Each of its processes would take itself for the only one.
     * An ELF file names its libraries near its start.
     */
    public static void requireSameFamily(Path program) throws IOException {
        String start = "";
        if (Files.isReadable(program)) {
            try (InputStream in = Files.newInputStream(program)) {
                start = new String(in.readNBytes(1 << 20), StandardCharsets.ISO_8859_1);
            }
        }
        boolean openMpi = start.contains("\0libmpi.so.40\0");
        boolean mpich = start.contains("\0libmpi.so.12\0") || start.contains("\0libmpich.so.12\0");
        if (openMpi != mpich && mpich != isMpich()) {
            throw new InvalidInputException(program + " was built with " + (mpich ? "an MPICH" : "Open MPI")
                    + ", but the ranks run on " + (mpich ? "Open MPI" : "an MPICH")
                    + "; build it again, or put its own mpirun first on PATH");
        }
    }

    /** The launcher that belongs to this rank's MPI. */
    public static String launcherOfThisRank() {
        String launcher = System.getProperty(PROPERTY, "mpirun");
        if (launcher.isEmpty()) {
            throw new InvalidInputException("mpiRanks needs an mpirun, and this MPI has none");
        }
        return launcher;
    }

    private static boolean isMpich() {
        return Mpich.FAMILY.equals(System.getProperty(Flavour.PROPERTY));
    }

    private static List<String> hydra(
            Path mpirun, Map<String, Integer> nodes, int size, Map<String, String> environment) {
        if (nodes.size() == 1) {
            return List.of(
                    mpirun.toString(),
                    "-launcher",
                    "fork",
                    "-hosts",
                    "localhost:" + size,
                    "-n",
                    Integer.toString(size));
        }
        if (environment.containsKey("SLURM_JOBID")) {
            Mpirun.narrowSlurmJob(nodes, environment);
        }
        return List.of(mpirun.toString(), "-hosts", slots(nodes), "-n", Integer.toString(size));
    }

    private static String slots(Map<String, Integer> nodes) {
        return nodes.entrySet().stream()
                .map(node -> node.getKey() + ":" + node.getValue())
                .collect(Collectors.joining(","));
    }
}
