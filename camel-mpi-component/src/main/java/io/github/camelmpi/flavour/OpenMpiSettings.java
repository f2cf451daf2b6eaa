package io.github.camelmpi.flavour;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Open MPI's settings for a job, as environment variables so that they also hold under srun. */
public final class OpenMpiSettings {

    /** The variable for the folder in which the ranks of one machine share memory. */
    public static final String SHARED_MEMORY_FOLDER = "OMPI_MCA_btl_vader_backing_directory";

    private static final String MCA = "OMPI_MCA_";
    private static final String HWLOC_COMPONENTS = "HWLOC_COMPONENTS";

    private OpenMpiSettings() {}

    /** The settings that the user has made neither in the environment nor in their own parameter file. */
    public static Map<String, String> defaults(
            boolean oversubscribed, boolean remote, Path sessions, Map<String, String> environment) {
        Map<String, String> settings = new LinkedHashMap<>();
        // The other collective writers report success on a full disk, and write sieving can corrupt a file.
        settings.put(MCA + "fcoll", "individual");
        settings.put(MCA + "fbtl_posix_write_datasieving", "0");
        settings.putAll(RankEnvironment.SIGNALS_FOR_JAVA);
        settings.put(MCA + "opal_signal", "");
        if (oversubscribed) {
            settings.put(MCA + "mpi_yield_when_idle", "1");
        }
        if (!remote) {
            // Shared memory serves one machine, and probing for network cards takes longer than the rest of MPI_Init.
            settings.put(MCA + "pml", "ob1");
            settings.put(MCA + "btl", "self,vader");
            settings.put(MCA + "orte_tmpdir_base", sessions.toString());
            settings.put("PRTE_MCA_prte_tmpdir_base", sessions.toString());
        }
        settings.keySet().removeAll(environment.keySet());
        ownParameters(environment).forEach(name -> settings.remove(MCA + name));
        return settings;
    }

    /**
     * Adds to a job's settings that hwloc is not to read every PCI device, in the launcher and again in each rank, if
     * those settings rule out a network and the user has said nothing of hwloc.
     */
    public static void skipDeviceDiscovery(Map<String, String> settings, Map<String, String> environment) {
        if (settings.containsKey(MCA + "pml")
                && settings.containsKey(MCA + "btl")
                && !environment.containsKey(HWLOC_COMPONENTS)) {
            Map.Entry<String, String> none = RankEnvironment.remembering(HWLOC_COMPONENTS, "");
            settings.put(none.getKey(), none.getValue());
            settings.put(HWLOC_COMPONENTS, "-pci,-linuxio");
        }
    }

    private static List<String> ownParameters(Map<String, String> environment) {
        Path file = Path.of(environment.getOrDefault("HOME", "/"), ".openmpi", "mca-params.conf");
        try {
            return Files.readAllLines(file, StandardCharsets.ISO_8859_1).stream()
                    .map(line -> line.replaceFirst("=.*", "").strip())
                    .toList();
        } catch (IOException none) {
            return List.of();
        }
    }
}
