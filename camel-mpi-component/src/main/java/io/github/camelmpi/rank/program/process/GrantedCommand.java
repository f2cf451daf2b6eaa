package io.github.camelmpi.rank.program.process;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.ProgramMpirun;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.wire.frame.ProgramSettings;
import io.github.camelmpi.wire.frame.ResourceGrant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Fits a program's command line and environment to the cores and devices that its task was given. */
record GrantedCommand(ResourceGrant grant, ProgramSettings settings, Path directory) {
    /** Returns the words to run, and changes the environment. */
    List<String> apply(List<String> words, Map<String, String> environment, Reaper reaper) throws IOException {
        ResourceGrant.Slot first = grant.slots().get(0);
        environment.put("OMP_NUM_THREADS", Integer.toString(first.cores().size()));
        environment.put("CAMEL_MPI_CPUS", Integer.toString(first.cores().size()));
        List<String> command = new ArrayList<>();
        if (grant.mpiJob()) {
            Map<String, Integer> nodes = new LinkedHashMap<>();
            grant.slots().forEach(slot -> nodes.merge(slot.node(), 1, Integer::sum));
            String script = script(environment);
            Path mpirun = find(Objects.requireNonNullElse(settings.mpirun(), ProgramMpirun.launcherOfThisRank()));
            ProgramMpirun.requireSameFamily(find(words.get(0)));
            command.addAll(ProgramMpirun.command(
                    mpirun,
                    nodes,
                    InstallationOptions.environmentWith(settings.environment()),
                    environment,
                    reaper.scratch()));
            // Inside the script, since mpirun takes an argument ":" for the start of another program.
            command.addAll(List.of("/bin/sh", "-c", "set -- " + CommandLines.quote(words) + "\n" + script));
        } else {
            assignDevices(first, environment);
            command.addAll(grant.pinned() ? pinning(first) : List.of());
            command.addAll(words);
        }
        return command;
    }

    /** Gives each process of an MPI job its own slot, in whatever order mpirun has numbered them. */
    private String script(Map<String, String> environment) {
        StringBuilder script = new StringBuilder("case $(uname -n):" + ProgramMpirun.LOCAL_RANK + " in\n");
        Map<String, Integer> placed = new HashMap<>();
        for (ResourceGrant.Slot slot : grant.slots()) {
            int local = placed.merge(slot.host(), 1, Integer::sum) - 1;
            Map<String, String> own = new TreeMap<>(environment);
            assignDevices(slot, own);
            own.entrySet()
                    .removeIf(variable -> !variable.getKey().endsWith("_VISIBLE_DEVICES")
                            && !variable.getKey().equals(settings.deviceVariable()));
            script.append(CommandLines.quote(List.of(slot.host() + ":" + local)))
                    .append(") ");
            if (slot.devices() != null) {
                own.forEach((name, value) -> script.append(CommandLines.quote(List.of("export", name + "=" + value)))
                        .append("; "));
            }
            script.append("exec ").append(CommandLines.quote(pinning(slot))).append(" \"$@\";;\n");
        }
        return script + "esac\necho \"mpirun has put a process on $(uname -n), where none was planned\" >&2; exit 1";
    }

    private void assignDevices(ResourceGrant.Slot slot, Map<String, String> environment) {
        if (slot.devices() != null) {
            Devices.assign(String.join(",", slot.devices()), settings.deviceVariable(), environment);
        }
    }

    private List<String> pinning(ResourceGrant.Slot slot) {
        if (slot.cores().contains(-1)) {
            throw new InvalidInputException(
                    "cannot pin a program on " + slot.host() + ", whose system does not number its cores");
        }
        return List.of(
                find("taskset").toString(),
                "-c",
                slot.cores().stream().map(String::valueOf).collect(Collectors.joining(",")));
    }

    private Path find(String program) {
        return CommandLines.findProgram(program, directory, settings.environment());
    }
}
