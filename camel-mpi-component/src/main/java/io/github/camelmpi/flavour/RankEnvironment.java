package io.github.camelmpi.flavour;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.WorldUnavailableException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** What a rank can learn from the variables that its launcher sets. */
public final class RankEnvironment {

    /** How to get a collective writer that is safe. */
    public static final String SAFE_WRITER_ADVICE = "Set OMPI_MCA_fcoll=individual, or choose ROMIO with OMPI_MCA_io";

    /** The system property that lists each rank's local rank, where the launcher knows only a part of a machine's ranks. */
    public static final String LOCAL_RANKS = "camelmpi.localRanks";

    private static final String ORIGINAL = "CAMEL_MPI_ORIGINAL_";
    private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private static final String HYDRA_LOCAL_RANK = "MPI_LOCALRANKID";

    /** UCX and PSM would take over SIGSEGV, which a healthy JVM raises and handles. */
    static final Map<String, String> SIGNALS_FOR_JAVA =
            Map.of("UCX_ERROR_SIGNALS", "", "IPATH_NO_BACKTRACE", "1", "HFI_NO_BACKTRACE", "1");

    private static final Pattern JOB_VARIABLE = Pattern.compile("(?!OMPI_ALLOW_RUN_AS_ROOT|OPAL_PREFIX)"
            + "(OMPI|OPAL|ORTE|PRTE|PMIX|PMI|HYDI)_.*|MPI_LOCAL(RANKID|NRANKS)|MPIR_CVAR_CH3_INTERFACE_HOSTNAME"
            + "|SLURM_(PROCID|LOCALID|NODEID|GTIDS|NTASKS|NTASKS_PER_NODE|NPROCS|TASK_PID|STEPID|STEP_.*"
            + "|SRUN_COMM_.*|LAUNCH_NODE_IPADDR|CPU_BIND.*|DISTRIBUTION|MPI_TYPE|PMI.*)");

    private RankEnvironment() {}

    public static boolean isUnderMpirun(Map<String, String> environment) {
        return environment.containsKey("OMPI_COMM_WORLD_RANK") || environment.containsKey(HYDRA_LOCAL_RANK);
    }

    /** Refuses an MPI that is not of the family whose mpirun started this process: each rank would take itself for the only one. */
    static void requireLauncherOf(Flavour mpi, Map<String, String> environment) {
        if (isUnderMpirun(environment) && environment.containsKey("OMPI_COMM_WORLD_RANK") != mpi instanceof OpenMpi) {
            throw new WorldUnavailableException("this job was started by another MPI's mpirun than " + mpi.title()
                    + " at " + mpi.origin() + "; put the one that started it first on PATH, or set the option mpirun");
        }
    }

    /** The rank's number among those on its machine, if its launcher says. */
    public static OptionalInt localRank(Map<String, String> environment) {
        // Under mpirun, Slurm's variables describe the batch script or Open MPI's daemon, not the rank.
        String local = environment.getOrDefault("OMPI_COMM_WORLD_LOCAL_RANK", environment.get(HYDRA_LOCAL_RANK));
        if (local == null && environment.containsKey("SLURM_STEP_ID")) {
            local = environment.get("SLURM_LOCALID");
        }
        return local != null && local.matches("\\d{1,9}")
                ? OptionalInt.of(Integer.parseInt(local))
                : OptionalInt.empty();
    }

    /** With such a variable a program's own MPI, or PyTorch Lightning, would take itself for a part of our job. */
    public static boolean describesTheJob(String variable) {
        return JOB_VARIABLE.matcher(variable).matches();
    }

    /**
     * The variable that remembers the user's value of another, which a launch changes only for the rank's own MPI.
     *
     * @param value empty if the user has none
     */
    public static Map.Entry<String, String> remembering(String name, String value) {
        return Map.entry(ORIGINAL + HexFormat.of().formatHex(name.getBytes(UTF_8)), name + "=" + value);
    }

    /** Remembers the variables that the shells of a launch may drop for their names, such as bash's exported functions. */
    public static void rememberOddNames(Map<String, String> environment) {
        Map.copyOf(environment).forEach((name, value) -> {
            if (!SHELL_NAME.matcher(name).matches()) {
                Map.Entry<String, String> kept = remembering(name, value);
                environment.put(kept.getKey(), kept.getValue());
            }
        });
    }

    /**
     * A rank's environment with the user's values back, of those that were {@link #remembering remembered}.
     *
     * @param keepChanged whether only those come back that the rank lacks
     */
    public static Map<String, String> restored(Map<String, String> environment, boolean keepChanged) {
        Map<String, String> restored = new HashMap<>(environment);
        environment.forEach((name, value) -> {
            String[] original = value.split("=", 2);
            if (name.startsWith(ORIGINAL) && original.length == 2) {
                restored.remove(name);
                if (!keepChanged || !environment.containsKey(original[0])) {
                    restored.compute(original[0], (same, changed) -> original[1].isEmpty() ? null : original[1]);
                }
            }
        });
        return restored;
    }

    /**
     * Whether a collective write that ROMIO does not serve reports a full disk. Open MPI's own aggregating writers return
     * a full count instead; our launchers turn them off, but a user's may not.
     */
    public static boolean hasSafeCollectiveWriter(Map<String, String> environment) {
        boolean underMpi = isUnderMpirun(environment) || environment.containsKey("PMIX_RANK");
        return !underMpi || environment.getOrDefault("OMPI_MCA_fcoll", "").equals("individual");
    }
}
