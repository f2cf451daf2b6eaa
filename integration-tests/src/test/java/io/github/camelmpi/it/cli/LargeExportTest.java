package io.github.camelmpi.it.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An export that is large enough to be preallocated, with a {@code fallocate} that notes its calls and fails. */
class LargeExportTest {

    @TempDir
    Path folder;

    /** The real program syncs the file, so a call after the first rows would undo {@code --no-sync}. */
    @Test
    void aFileIsPreallocatedOnlyWhileItHoldsNoRows() throws Exception {
        assumeTrue(Files.getFileStore(folder).type().equals("ext4"));
        Path fallocate = Files.createDirectory(folder.resolve("tools")).resolve("fallocate");
        Files.writeString(fallocate, "#!/bin/sh\necho \"$*\" >> \"$0.calls\"\nexit 1\n");
        assertThat(fallocate.toFile().setExecutable(true)).isTrue();
        Path calls = folder.resolve("tools/fallocate.calls");
        Files.writeString(folder.resolve("e.csv"), "name,x,y,z\n" + lines(400, "%d,9,9,9"));
        Files.writeString(folder.resolve("large.csv"), "id,section,x,y,z\n" + lines(45_000, "%d,0,0,0,0"));
        Files.writeString(folder.resolve("small.csv"), "id,section,x,y,z\n" + lines(2, "%d,0,0,0,0"));

        export("--segments large.csv");
        assertThat(calls).content().hasLineCount(1);

        export("--segments small.csv --append --population second");
        assertThat(calls).content().hasLineCount(1);
    }

    private void export(String options) throws Exception {
        Invocation.shell(
                        folder,
                        "PATH=\"$PWD/tools:$PATH\" \"$CLI\" weights --no-sync --ranks 2 --electrodes e.csv --out w.h5 "
                                + options)
                .exitsWith(0);
    }

    private static String lines(int count, String format) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(joining("\n", "", "\n"));
    }
}
