package io.github.camelmpi.support.machine;

import io.github.camelmpi.api.InvalidInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the option {@code devices}, and confines a program to its device. */
public final class Devices {

    private static final String CUDA = "CUDA_VISIBLE_DEVICES";
    private static final String HIP = "HIP_VISIBLE_DEVICES";
    private static final String ROCR = "ROCR_VISIBLE_DEVICES";

    private Devices() {}

    /** Whether the option leaves it to each machine to find its devices. */
    public static boolean isAuto(String option) {
        return option.strip().equalsIgnoreCase("auto");
    }

    /**
     * This machine's devices, as a variable such as {@value #CUDA} would name them. Where one is already set, as
     * Slurm sets it, an index counts within it.
     */
    public static List<String> resolve(String option, Map<String, String> environment) {
        String variable = variableInForce(environment);
        String visible = environment.get(variable);
        if (isAuto(option)) {
            List<String> found = visible == null ? installed(Path.of("/")) : visibleIn(visible);
            if (found.isEmpty()) {
                throw new InvalidInputException("devices=auto found no device: "
                        + (visible == null
                                ? "this machine has no GPU of NVIDIA or AMD"
                                : variable + " is \"" + visible + "\"")
                        + ". List the devices, or leave the option out.");
            }
            return found;
        }
        return listed(option).stream()
                .map(device -> within(variable, visible, device))
                .toList();
    }

    /**
     * Confines a program to devices that {@link #resolve} gave, which are separated by commas.
     *
     * @param variable the option {@code deviceVariable}
     * @param environment the program's, which still lists the job's devices
     */
    public static void assign(String device, String variable, Map<String, String> environment) {
        String inForce = variableInForce(environment);
        if (!inForce.equals(CUDA) && List.of(CUDA, HIP).contains(variable)) {
            environment.put(inForce, device);
            if (inForce.equals(HIP)) {
                environment.replace(CUDA, device);
            } else if (variable.equals(HIP)) {
                environment.put(
                        HIP,
                        device.isEmpty()
                                ? ""
                                : IntStream.range(0, split(device).size())
                                        .mapToObj(Integer::toString)
                                        .collect(Collectors.joining(",")));
            }
        } else {
            environment.put(variable, device);
        }
    }

    /**
     * The variable that has the last word. AMD's runtime applies ROCR's list, and counts within it for HIP's or else
     * CUDA's. On NVIDIA's machines Slurm may set ROCR's too, to no effect.
     */
    private static String variableInForce(Map<String, String> environment) {
        if (!environment.getOrDefault(HIP, "").isBlank()) {
            return HIP;
        }
        return environment.containsKey(ROCR) && !environment.containsKey(CUDA) ? ROCR : CUDA;
    }

    /** The entries of a list, checked for their form alone. */
    public static List<String> listed(String option) {
        List<String> devices = split(option);
        if (!devices.stream().allMatch(device -> device.matches("\\d{1,6}|(GPU|MIG)-[\\w/-]+"))) {
            throw new InvalidInputException(
                    "devices is \"" + option + "\", expected auto, or indices or UUIDs such as 0,1");
        }
        return devices;
    }

    private static String within(String variable, @Nullable String visible, String device) {
        if (visible == null || !Character.isDigit(device.charAt(0))) {
            return device;
        }
        List<String> allowed = visibleIn(visible);
        int index = Integer.parseInt(device);
        if (index >= allowed.size()) {
            throw new InvalidInputException("there is no device " + index + ": indices count from 0 within " + variable
                    + "=" + visible + ", which has " + allowed.size());
        }
        return allowed.get(index);
    }

    /** CUDA ignores everything from the first entry that names no device, such as -1 or Slurm's NoDevFiles. */
    private static List<String> visibleIn(String visible) {
        return split(visible).stream()
                .takeWhile(device -> device.matches("\\d+|(GPU|MIG)-.+"))
                .toList();
    }

    private static List<String> split(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
    }

    /** Both runtimes number the devices that they see from 0, whatever their files are called. */
    static List<String> installed(Path root) {
        long nvidia = entries(root.resolve("dev"))
                .filter(file -> file.getName().matches("nvidia\\d+"))
                .count();
        long count = nvidia > 0
                ? nvidia
                : entries(root.resolve("sys/class/kfd/kfd/topology/nodes"))
                        .filter(Devices::isAmdGpu)
                        .count();
        return LongStream.range(0, count).mapToObj(Long::toString).toList();
    }

    /** AMD's driver lists the processors too, with the id 0. */
    private static boolean isAmdGpu(File node) {
        try {
            return !Files.readString(node.toPath().resolve("gpu_id")).strip().equals("0");
        } catch (IOException outsideTheJob) {
            return false;
        }
    }

    private static Stream<File> entries(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles()).flatMap(Arrays::stream);
    }
}
