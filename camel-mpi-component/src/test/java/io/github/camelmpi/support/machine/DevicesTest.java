package io.github.camelmpi.support.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DevicesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CUDA=4,6                  | CUDA | CUDA=6
            ROCR=2,3                  | CUDA | ROCR=3
            ROCR=2,3                  | ROCR | ROCR=3
            ROCR=2,3                  | HIP  | ROCR=3 HIP=0
            HIP=2,3                   | CUDA | HIP=3
            HIP=2,3 CUDA=2,3          | CUDA | HIP=3 CUDA=3
            ROCR=4,5 HIP=0,1          | CUDA | ROCR=4,5 HIP=1
            ROCR=2,3 CUDA=2,3         | CUDA | ROCR=2,3 CUDA=3
            ROCR=GPU-1f2e,GPU-3d4c    | CUDA | ROCR=GPU-3d4c
            ROCR=2,3                  | OWN  | ROCR=2,3 OWN=3
            """)
    void aProgramIsConfinedToTheSecondOfTheJobsDevices(String job, String variable, String program) {
        Map<String, String> environment = variables(job);

        Devices.assign(Devices.resolve("1", environment).get(0), variable + "_VISIBLE_DEVICES", environment);

        assertThat(environment).isEqualTo(variables(program));
    }

    @Test
    void amdsGpusAreCountedWithoutTheProcessors(@TempDir Path root) throws IOException {
        List<String> ids = List.of("0", "4812", "60133");
        for (int node = 0; node < ids.size(); node++) {
            Path folder = Files.createDirectories(root.resolve("sys/class/kfd/kfd/topology/nodes/" + node));
            Files.writeString(folder.resolve("gpu_id"), ids.get(node) + "\n");
        }

        assertThat(Devices.installed(root)).containsExactly("0", "1");
    }

    private static Map<String, String> variables(String assignments) {
        Map<String, String> environment = new HashMap<>();
        for (String assignment : assignments.split(" ", -1)) {
            String[] parts = assignment.split("=", 2);
            environment.put(parts[0] + "_VISIBLE_DEVICES", parts[1]);
        }
        return environment;
    }
}
