package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.it.hdf5.Tasks.Cell;
import io.github.camelmpi.it.hdf5.Tasks.Population;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that lead to other files: by external links, virtual datasets and external storage. */
class OtherFilesTest {

    @TempDir
    static Path folder;

    private static Path main;
    private static Ranks ranks;

    @BeforeAll
    static void writeWithH5py() throws Exception {
        main = H5py.create(folder.resolve("main.h5"), """
                import os
                from h5py import h5d, h5p, h5s, h5t
                os.chdir(os.path.dirname(path))
                def virtual(file, name, *sources):
                    layout = h5py.VirtualLayout((2 * len(sources),), 'f8')
                    for i, source in enumerate(sources):
                        layout[2 * i:2 * i + 2] = source
                    file.create_virtual_dataset(name, layout)
                def source(file, name):
                    return h5py.VirtualSource(file, name, (2,))
                def series(name, *patterns):
                    creation = h5p.create(h5p.DATASET_CREATE)
                    space = h5s.create_simple((0,), (h5s.UNLIMITED,))
                    for i, pattern in enumerate(patterns):
                        space.select_hyperslab((2 * i,), (h5s.UNLIMITED,), (2 * len(patterns),), (2,))
                        creation.set_virtual(space, pattern, b'x', h5s.create_simple((2,)))
                    h5d.create(f.id, name, h5t.IEEE_F64LE, space, dcpl=creation)
                for name in ('other', '50%', 'a0', 'a1', 'a2', 'b0', 'busy'):
                    with h5py.File(name + '.h5', 'w') as other:
                        other['x'], other['g/x'], other['one'] = [1.0, 2.0], [1.0, 2.0], [1.0]
                        other['onward'] = h5py.ExternalLink('gone.h5', '/x')
                        other['back'] = h5py.ExternalLink('main.h5', '/circle')
                        virtual(other, 'broken', source('gone.h5', 'x'))
                open('text.h5', 'w').write('a,b')
                np.array([1.0, 2.0]).tofile('raw.bin')

                f['kept'] = [1.0, 2.0]
                f['linked'] = h5py.ExternalLink(os.path.abspath('other.h5'), '/g')
                f['relative'] = h5py.ExternalLink('other.h5', '/g')
                f['soft'] = h5py.SoftLink('/linked')
                f['deep/softer'] = h5py.SoftLink('/soft')
                f['deep/near'] = h5py.SoftLink('./softer')
                f['lost'] = h5py.ExternalLink('gone.h5', '/g')
                f['softlost'] = h5py.SoftLink('/lost/x')
                f['lacking'] = h5py.ExternalLink('other.h5', '/y')
                f['chain'] = h5py.ExternalLink('other.h5', '/onward')
                f['circle'] = h5py.ExternalLink('other.h5', '/back')
                f['elsewhere'] = h5py.ExternalLink('other.h5', '/')
                virtual(f, 'good', source('other.h5', 'x'))
                virtual(f, 'own', source('.', 'kept'))
                virtual(f, 'moved', source('/no/such/folder/other.h5', 'x'))
                virtual(f, 'percent', source('50%%.h5', 'x'))
                virtual(f, 'stacked', source('.', 'good'))
                virtual(f, 'half', source('other.h5', 'x'), source('gone.h5', 'x'))
                virtual(f, 'unnamed', source('other.h5', 'y'))
                virtual(f, 'nested', source('other.h5', 'broken'))
                virtual(f, 'foreign', source('text.h5', 'x'))
                virtual(f, 'short', source('other.h5', 'one'))
                virtual(f, 'beyond', h5py.VirtualSource('other.h5', 'x', (4,))[2:])
                virtual(f, 'itself', source('.', 'itself'))
                virtual(f, 'waiting', source('busy.h5', 'x'))
                f.create_dataset('lzf', data=np.ones(1000), compression='lzf')
                virtual(f, 'filtered', h5py.VirtualSource('.', 'lzf', (1000,))[:2])
                series(b'series', b'b%b.h5')
                series(b'gap', b'a%b.h5', b'b%b.h5')
                series(b'none', b'c%b.h5')
                for name, size, raw in (('raw', 2, 'raw.bin'), ('rawshort', 3, 'raw.bin'), ('rawgone', 2, 'gone.bin')):
                    f.create_dataset(name, (size,), 'f8', external=[(os.path.abspath(raw), 0, h5py.h5f.UNLIMITED)])
                """);
        ranks = new Ranks(LauncherKind.EMBEDDED, 2);
    }

    @AfterAll
    static void stop() {
        ranks.close();
    }

    private static Object sum(Path file, String dataset) throws Exception {
        return ranks.request("mpi:read:Sum?reduce=sum&file=" + file + "&dataset=" + dataset, null, Map.of());
    }

    @ParameterizedTest
    @CsvSource({"linked/x", "relative/x", "deep/near/x", "good", "own", "moved", "percent", "stacked", "series", "raw"})
    void valuesInOtherFilesAreRead(String dataset) throws Exception {
        assertThat(sum(main, dataset)).isEqualTo(3.0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "half             | gone.h5: there is no such file",
                "nested           | gone.h5: there is no such file",
                "unnamed          | other.h5: there is no dataset /y",
                "foreign          | text.h5: is not an HDF5 file",
                "short            | other.h5: /one has the shape [1], which is less than is mapped",
                "beyond           | other.h5: /x has the shape [2], which is less than is mapped",
                "itself           | leads in a circle",
                "filtered         | put that filter's plugin on HDF5_PLUGIN_PATH",
                "gap              | b1.h5: there is no such file",
                "none             | c0.h5: there is no such file",
                "lost/x           | gone.h5: there is no such file",
                "softlost         | gone.h5: there is no such file",
                "chain            | gone.h5: there is no such file",
                "elsewhere/onward | gone.h5: there is no such file",
                "elsewhere/broken | gone.h5: there is no such file",
                "lacking          | other.h5: there is no group or dataset /y",
                "circle           | leads in a circle",
                "rawshort         | raw.bin, which is cut short: it has 16 bytes, expected at least 24",
                "rawgone          | gone.bin, which is missing"
            })
    void valuesThatAreNotThereAreAnErrorThatNamesTheirFile(String dataset, String message) {
        assertThatThrownBy(() -> sum(main, dataset)).hasMessageContainingAll(main.toString(), message);
    }

    @Test
    void rowsThatDoNotDependOnAMissingFileAreRead() {
        try (Hdf5Reader file = Hdf5Reader.open(main)) {
            assertThat(file.dataset("half").rows(0, 2).doubles()).containsExactly(1, 2);
            assertThat(file.dataset("rawshort").rows(1, 1).doubles()).containsExactly(2);
            assertThat(file.isDataset("linked/absent")).isFalse();
            assertThatThrownBy(() -> file.isGroup("lost")).isInstanceOf(InvalidInputException.class);
        }
    }

    @Test
    void aFileThatAnotherProcessWritesIsNeitherReadNorAddedTo() throws Exception {
        Path busy = folder.resolve("busy.h5");
        String hold = "import sys, h5py; f = h5py.File(sys.argv[1], 'r+'); print(flush=True); sys.stdin.read()";
        Process writer = new ProcessBuilder(H5py.PYTHON, "-c", hold, busy.toString()).start();
        try {
            assertThat(writer.getInputStream().read()).isEqualTo('\n');
            String message = "busy.h5: cannot be opened: another process has the file open";

            assertThatThrownBy(() -> sum(busy, "x")).hasMessageContaining(message);
            assertThatThrownBy(() -> sum(main, "waiting")).hasMessageContaining(message);
            assertThatThrownBy(() -> ranks.write("", busy, "fileExist=Append", List.of(1)))
                    .hasMessageContaining(message);
        } finally {
            writer.getOutputStream().close();
            writer.waitFor();
        }
    }

    @Test
    void moreSourcesThanARankMayOpenAreAnError(@TempDir Path own) throws Exception {
        Path file = H5py.create(own.resolve("all.h5"), """
                layout = h5py.VirtualLayout((300,), 'f8')
                for i in range(300):
                    with h5py.File(f'{path}.{i}', 'w') as part:
                        layout[i] = h5py.VirtualSource(part.create_dataset('x', data=[1.0]))
                f.create_virtual_dataset('x', layout)
                """);
        try (Ranks one = new Ranks(LauncherKind.MPIRUN, 1)) {
            String read = "mpi:read:Sum?reduce=sum&dataset=x&file=" + file;
            assertThat(one.request(read, null, Map.of())).isEqualTo(300.0);

            H5py.run(
                    "prlimit",
                    "--nofile=250",
                    "--pid=" + one.world().status().ranks().get(0).pid());

            assertThatThrownBy(() -> one.request(read, null, Map.of())).hasMessageContaining("raise ulimit -n");
        }
    }

    @Test
    void aFormatThatIsTooNewIsNamedWithItsRemedy(@TempDir Path own) throws Exception {
        byte[] bytes = Files.readAllBytes(H5py.create(own.resolve("now.h5"), """
                # The oldest format has no checksums.
                name = f.filename
                f.close()
                with h5py.File(name, 'w', libver='earliest') as old:
                    old['x'] = np.array([1.0], '<f8')
                """));
        byte[] superblock = bytes.clone();
        superblock[8] = 9;
        byte[] datatype = bytes.clone();
        byte[] float64 = {0x11, 0x20, 0x3f, 0, 8};
        int at = 0;
        while (!Arrays.equals(bytes, at, at + float64.length, float64, 0, float64.length)) {
            at++;
        }
        datatype[at] = 0x51;

        for (byte[] future : List.of(superblock, datatype)) {
            Path file = Files.write(own.resolve("future.h5"), future);
            assertThatThrownBy(() -> sum(file, "x")).hasMessageContainingAll("future.h5", "too new", "libver");
        }
    }

    @ParameterizedTest
    @CsvSource({"linked,true", "linked,false", "relative,false", "soft,false", "deep/near,false", "lost,false"})
    void appendThroughAnExternalLinkChangesNeitherFile(String group, boolean counted) throws Exception {
        byte[] before = Files.readAllBytes(main);
        byte[] other = Files.readAllBytes(folder.resolve("other.h5"));
        WriteInput cells = WriteInput.of(List.of(new Cell(1, 400))).withCommon(new Population(group, counted));

        assertThatThrownBy(() -> ranks.write("Cells", main, "fileExist=Append", cells))
                .hasMessageContaining("leads through an external link to /g/deep/data in ");

        assertThat(main).hasBinaryContent(before);
        assertThat(folder.resolve("other.h5")).hasBinaryContent(other);
    }

    @Test
    void metadataIsNotAddedThroughAnExternalLink(@TempDir Path own) throws Exception {
        Path other = H5py.create(own.resolve("other.h5"), "f.create_group('g')");
        byte[] before = Files.readAllBytes(other);
        Path file = H5py.create(own.resolve("out.h5"), "f['site'] = h5py.ExternalLink('" + other + "', '/g')");
        WriteInput cells = WriteInput.of(List.of(new Cell(1, 1))).withCommon(new Population("p", true));

        assertThatThrownBy(() -> ranks.write("Cells", file, "fileExist=Append", cells))
                .hasMessageContaining("its /site/position leads through an external link");

        assertThat(other).hasBinaryContent(before);
    }

    @ParameterizedTest
    @CsvSource({"userblock_size=1024", "libver='latest'", "fs_strategy='page'"})
    void appendPutsRowsInTheRightPlaceOfAnyKindOfFile(String kind, @TempDir Path own) throws Exception {
        Path file = H5py.create(own.resolve("out.h5"), """
                f.close()
                f = h5py.File(path, 'w', %s)
                f['g/kept'] = np.arange(1000.0)
                f['alias'] = h5py.SoftLink('g')
                """.formatted(kind));

        ranks.write("", file, "fileExist=Append&dataset=alias/new", List.of(1, 2, 3));

        H5py.check(file, "same(f['g/kept'], np.arange(1000), 'f8'); same(f['g/new'], [1, 2, 3], 'i8')");
    }
}
