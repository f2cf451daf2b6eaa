package io.github.camelmpi.it.hdf5;

import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class Jhdf5GrowingFileTest extends GrowingFileContract {

    @Override
    Ranks launch() {
        return new Ranks(LauncherKind.MPIRUN, 3);
    }

    @Test
    void aWriteWithAKeyIsTriedAgainWhenARankDies() throws Exception {
        Path gate = folder.resolveSibling("gate");
        List<Tasks.Slab> slabs = List.of(
                Tasks.Slab.of(1000, 2, 0).pausingAt(gate), Tasks.Slab.of(1000, 2, 2000), Tasks.Slab.of(0, 2, 0));
        Path target = folder.resolve("out.h5");
        FutureTask<Object> write = new FutureTask<>(() -> ranks.request(
                "mpi:write:Matrix?fileExist=Extend&blockSize=64&file=" + target,
                slabs,
                Map.of(MpiHeaders.WRITE_KEY, "k")));
        new Thread(write).start();
        Ranks.await("it is halfway", () -> Files.exists(folder.resolveSibling("gate0")));

        Files.delete(folder.resolveSibling("gate0"));
        ProcessHandle.of(ranks.world().status().ranks().get(1).pid())
                .orElseThrow()
                .destroyForcibly();
        Files.createFile(gate);
        write.get();

        H5py.check(target, "same(f['matrix'], np.arange(4000).reshape(-1, 2), 'f8')");
    }
}
