package io.github.camelmpi.flavour;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.CommandOutput;
import io.github.camelmpi.installation.FoundPath;
import io.github.camelmpi.installation.InstallationOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** One installation of MPI, and all that depends on which family it is of. Its launcher and its library belong together. */
public sealed interface Flavour permits OpenMpi, Mpich {

    /** The system property that tells a rank the family: {@link #family}. */
    String PROPERTY = "camelmpi.flavour";

    /**
     * What is asked of mpirun.
     *
     * @param arguments the user's own, which nothing that is added may contradict
     * @param hosts each machine's slots; none to leave that to the launcher
     * @param ranksPerMachine how many each machine gets, if they are to be spread
     * @param exported the names of the variables that ranks on other machines need
     * @param folder for files that the launcher reads
     */
    record Launch(
            int ranks,
            String bindTo,
            List<String> arguments,
            Map<String, Integer> hosts,
            OptionalInt ranksPerMachine,
            Set<String> exported,
            Path folder) {}

    /**
     * The installation of the {@code mpirun} that the option names, or else of the first {@code mpirun} or {@code mpiexec} on PATH.
     *
     * @throws WorldUnavailableException if there is none, or it is of neither family
     */
    static Flavour find(InstallationOptions options) {
        String given = options.mpirun();
        Optional<Mpich> withoutLauncher = given == null ? Mpich.ofLibraryAlone(options) : Optional.empty();
        if (withoutLauncher.isPresent()) {
            return withoutLauncher.get();
        }
        FoundPath mpirun = given != null
                ? options.executable(given)
                        .map(path -> new FoundPath(path, "the option mpirun"))
                        .orElseThrow(() -> new InvalidInputException("mpirun=" + given + " is not an executable file"))
                : options.executable("mpirun")
                        .or(() -> options.executable("mpiexec"))
                        .map(path -> new FoundPath(path, "PATH"))
                        .orElseThrow(
                                () -> new WorldUnavailableException(
                                        "there is no mpirun on PATH. Install Open MPI (on Debian: openmpi-bin and libopenmpi-dev) or MPICH, load its module, or set the option mpirun. launcher=embedded runs without MPI."));
        Optional<OpenMpi> known = OpenMpi.remembered(mpirun, options);
        if (known.isPresent()) {
            return known.get();
        }
        String answer = CommandOutput.ask(options.environment(), mpirun.path(), "--version");
        return OpenMpi.of(mpirun, answer, options)
                .map(Flavour.class::cast)
                .or(() -> Mpich.of(mpirun, answer, options))
                .orElseThrow(() -> new WorldUnavailableException(mpirun
                        + " is neither Open MPI nor of the MPICH family. Put another mpirun first on PATH, or set the option mpirun. Asked for its version, it said: "
                        + String.join(
                                " ", answer.lines().limit(3).map(String::strip).toList())));
    }

    /** {@code openmpi} or {@code mpich}. */
    String family();

    /** Its name and version, such as {@code Open MPI 4.1.6}. */
    String title();

    /** What it was recognised by: its mpirun, or its library if it has none. */
    FoundPath origin();

    /** The folder that holds its library. */
    Path libraries();

    Optional<Path> libmpi();

    /** The words up to the program. */
    List<String> mpirunCommand(Launch launch) throws IOException;

    /** What its mpirun puts before a rank's output; the first group is the rank. */
    Pattern outputTag();

    /** Whether its mpirun names the rank that died first in a job of that size, and keeps its ranks in its own session. */
    boolean tracksRanks(int ranks);

    /** What srun needs for this MPI's ranks to find each other. */
    List<String> srunArguments();

    /**
     * Its settings for a job, as variables so that they also hold under srun, without those that the user has made.
     *
     * @param sessions a private folder on this machine
     */
    Map<String, String> settings(
            boolean oversubscribed, boolean remote, Path sessions, Map<String, String> environment);
}
