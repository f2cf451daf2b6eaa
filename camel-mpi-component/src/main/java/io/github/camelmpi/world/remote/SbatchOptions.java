package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.InvalidInputException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The option {@code sbatch}, checked: long options and their values. */
public record SbatchOptions(Map<String, String> given) {

    /** What would turn the submission into something else, and what to do instead. */
    private static final Map<String, String> REFUSED = Map.of(
            "ntasks", "set ranksPerJob",
            "array", "set maxJobs",
            "wrap", "set prologue",
            "chdir", "set remoteDirectory",
            "wait", "leave it out",
            "test-only", "leave it out",
            "requeue", "leave it out, since a lost job is submitted again anyway");

    public SbatchOptions {
        Map<String, String> checked = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            String name = key.replaceFirst("^--", "");
            if (!name.matches("[a-z][a-z0-9-]+")) {
                throw new InvalidInputException("sbatch[" + key + "] is not a long option, such as sbatch[partition]");
            }
            if (REFUSED.containsKey(name)) {
                throw new InvalidInputException("sbatch[" + key + "] cannot be passed on; " + REFUSED.get(name));
            }
            checked.put(name, Objects.requireNonNullElse(value, "").strip());
        });
        given = Collections.unmodifiableMap(checked);
    }

    /** How many tasks a job has, if these options settle that. */
    public Optional<Integer> tasks() {
        String each = given.getOrDefault("ntasks-per-node", "");
        String nodes = given.getOrDefault("nodes", "1");
        return each.matches("[1-9]\\d{0,3}") && nodes.matches("[1-9]\\d{0,4}")
                ? Optional.of(Integer.parseInt(each) * Integer.parseInt(nodes))
                : Optional.empty();
    }

    /** Whether Slurm keeps other jobs off a job's devices. */
    public boolean reservesDevices() {
        return given.keySet().stream().anyMatch(name -> name.matches("gres|gpus.*|tres-per-task|exclusive"));
    }

    /** The words for sbatch, with further nodes to keep away from. */
    List<String> words(Collection<String> excluded) {
        Map<String, String> all = new LinkedHashMap<>(given);
        excluded.forEach(node -> all.merge("exclude", node, (before, more) -> before + "," + more));
        all.values().removeIf("false"::equals);
        return all.entrySet().stream()
                .map(option ->
                        "--" + option.getKey() + (option.getValue().matches("true|") ? "" : "=" + option.getValue()))
                .toList();
    }

    /** What squeue and scancel must be told to find the jobs. */
    List<String> clusterWords() {
        return given.containsKey("clusters") ? List.of("--clusters=" + given.get("clusters")) : List.of();
    }
}
