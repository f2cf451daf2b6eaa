package io.github.camelmpi.flavour;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes Hydra treat an MPI program's processes as Open MPI's launcher does, and so neither hang nor hide a failure. */
final class ProgramHydra {

    /** Hydra can exit with 0 after it has killed the rest of a job whose process left without MPI_Finalize. */
    private static final String AROUND_THE_JOB = """
            ended=$1 here=$2; shift 2; : >"$ended"
            "$@" || exit
            [ "$(wc -l <"$ended")" -ge "$here" ] || { echo "a process ended without MPI_Finalize" >&2; exit 1; }""";

    /**
     * Hydra never closes the other processes' input, and waits for ever for one that fails before MPI_Init, unless that
     * sends PMI's abort. Only bash can write to a descriptor beyond 9. It can also overlook a missing MPI_Finalize if
     * the process ends just as that descriptor closes.
     */
    private static final String AROUND_A_PROCESS = """
            ended=$1; shift
            [ "$PMI_RANK" = 0 ] || exec </dev/null
            "$@" || { status=$?; echo "cmd=abort exitcode=$status" >&"$PMI_FD"; exit $status; }
            exec {PMI_FD}>&-; sleep 0.1
            [ ! -f "$ended" ] || echo >>"$ended\"""";

    private ProgramHydra() {}

    /**
     * The words up to the program.
     *
     * @param launcher Hydra and its arguments
     * @param here how many of the processes run on this machine
     * @param folder a private one on this machine
     */
    static List<String> command(List<String> launcher, int here, Path folder) {
        String ended = folder.resolve("ended").toString();
        List<String> command =
                new ArrayList<>(List.of("/bin/sh", "-c", AROUND_THE_JOB, "mpiexec", ended, Integer.toString(here)));
        command.addAll(launcher);
        Collections.addAll(command, "bash", "-c", AROUND_A_PROCESS, "mpiexec", ended);
        return command;
    }
}
