package io.github.camelmpi.installation;

import io.github.camelmpi.api.InvalidInputException;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the option {@code devices}. */
public final class Devices {

    private static final String VISIBLE = "CUDA_VISIBLE_DEVICES";

    private Devices() {}

    /** Whether the option leaves it to each machine to find its devices. */
    public static boolean isAuto(String option) {
        return option.strip().equalsIgnoreCase("auto");
    }

    /**
     * This machine's devices, as {@value #VISIBLE} would name them. Where that variable is already set, as Slurm sets
     * it, an index counts within it.
     */
    public static List<String> resolve(String option, Map<String, String> environment) {
        String visible = environment.get(VISIBLE);
        if (isAuto(option)) {
            List<String> found = visible == null ? installed() : visibleIn(visible);
            if (found.isEmpty()) {
                throw new InvalidInputException("devices=auto found no device: "
                        + (visible == null ? "there is no /dev/nvidia0" : VISIBLE + " is \"" + visible + "\"")
                        + ". List the devices, or leave the option out.");
            }
            return found;
        }
        return listed(option).stream().map(device -> within(visible, device)).toList();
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

    private static String within(@Nullable String visible, String device) {
        if (visible == null || !Character.isDigit(device.charAt(0))) {
            return device;
        }
        List<String> allowed = visibleIn(visible);
        int index = Integer.parseInt(device);
        if (index >= allowed.size()) {
            throw new InvalidInputException("there is no device " + index + ": indices count from 0 within " + VISIBLE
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

    /** CUDA numbers the devices that it sees from 0, whatever their files are called. */
    private static List<String> installed() {
        String[] files = new File("/dev").list((folder, name) -> name.matches("nvidia\\d+"));
        return IntStream.range(0, files == null ? 0 : files.length)
                .mapToObj(Integer::toString)
                .toList();
    }
}
