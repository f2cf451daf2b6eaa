package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.WriteInput;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TensorsTest {

    private static final String ARRAYS = """
            random = np.random.default_rng(1)
            arrays = {'layer.%d.w' % i: (100 * random.random((37, 5, 3))).astype(t) for i, t in enumerate('f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8 ?'.split())}
            arrays.update({'big/kernel': random.random((3001, 301), 'f4'), 'step': np.array(7), 'empty': np.zeros((0, 4), 'f2')})
            """;
    private static final String ALL_THERE = ARRAYS + """
            for name, array in arrays.items():
                same(f[name], array, array.dtype)
            """;

    private static Ranks ranks;

    @TempDir
    Path folder;

    @BeforeAll
    static void launch() {
        ranks = new Ranks(LauncherKind.MPIRUN, 3);
    }

    @AfterAll
    static void stop() {
        ranks.close();
    }

    private void python(String statements) throws Exception {
        H5py.run(
                H5py.PYTHON,
                "-c",
                "import json, os, struct, sys, numpy as np\nfrom safetensors.numpy import save_file\nos.chdir(sys.argv[1])\n"
                        + ARRAYS + statements,
                folder.toString());
    }

    private WriteResult convert(String model) throws Exception {
        return ranks.write(
                "",
                folder.resolve("out.h5"),
                "tensors=" + folder.resolve(model),
                WriteInput.empty().withCommon(Map.of("lr", 0.5, "layers", List.of(1, 2))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "m.safetensors | save_file(arrays, 'm.safetensors')",
                "m.npz | np.savez('m.npz', **arrays)",
                "m.npz | np.savez_compressed('m.npz', **arrays)",
                "m.npz | np.savez('m.npz', **{k: np.array(a, a.dtype.newbyteorder('>'), order='F') for k, a in arrays.items()})",
            })
    void tensorsKeepTheirNamesShapesAndTypesAndTheRanksShareThem(String model, String save) throws Exception {
        python(save);

        WriteResult written = convert(model);

        H5py.check(written.path(), ALL_THERE + "assert f.attrs['lr'] == 0.5 and f.attrs['layers'] == '[1,2]'");
        assertThat(written.datasets().get("/big/kernel").rowsPerRank()).allMatch(rows -> rows > 900);
    }

    @Test
    void shardsAreFoundByTheirIndexOrTheirFolderAndAMissingOneIsRefused() throws Exception {
        python("""
                os.mkdir('m')
                files = {k: 'model-0000%d-of-00002.safetensors' % (1 + i % 2) for i, k in enumerate(arrays)}
                for shard in set(files.values()):
                    save_file({k: a for k, a in arrays.items() if files[k] == shard}, 'm/' + shard, {'format': 'np'})
                json.dump({'weight_map': files}, open('m/model.safetensors.index.json', 'w'))
                """);

        H5py.check(convert("m/model.safetensors.index.json").path(), ALL_THERE + "assert f.attrs['format'] == 'np'");
        Files.delete(folder.resolve("m/model.safetensors.index.json"));
        H5py.check(convert("m").path(), ALL_THERE);
        Files.delete(folder.resolve("m/model-00002-of-00002.safetensors"));
        assertThatThrownBy(() -> convert("m")).hasMessageContaining("only 1 of the model's 2 shards");
    }

    @Test
    void bfloat16IsReadAsTheSameNumbersAndFloat8KeepsItsBits() throws Exception {
        python("""
                header = json.dumps({'b': dict(dtype='BF16', shape=[65536], data_offsets=[0, 131072]),
                                     'e': dict(dtype='F8_E4M3', shape=[2], data_offsets=[131072, 131074])}).encode()
                open('m.safetensors', 'wb').write(struct.pack('<Q', len(header)) + header + np.arange(65536, dtype='u2').tobytes() + b'ab')
                """);

        H5py.check(convert("m.safetensors").path(), """
                same(f['b'], (np.arange(65536, dtype='u4') << 16).view('f4'), 'f4')
                same(f['e'], [97, 98], 'u1')
                assert f['b'].id.get_storage_size() == 131072 and f['e'].attrs['dtype'] == 'F8_E4M3'
                """);
    }

    @Test
    void complexNumbersAndTextAreKept() throws Exception {
        python(
                "os.mkdir('m'); np.save('m/z.npy', np.array([1 + 2j], '>c8')); np.save('m/labels.npy', ['cat', '\\u732b'])");

        H5py.check(
                convert("m").path(),
                "same(f['z'], [1 + 2j], 'c8'); assert list(f['labels'].asstr()) == ['cat', '\\u732b']");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "is cut short | save_file(arrays, 'm'); os.truncate('m', 100000)",
                "header is said to take | save_file(arrays, 'm'); os.truncate('m', 100)",
                "is cut short or damaged | np.savez(open('m', 'wb'), **arrays); os.truncate('m', 100000)",
                "checksum is wrong | np.savez(open('m', 'wb'), **arrays); os.pwrite(os.open('m', 1), b'x', 900000)",
                "big/kernel.npy, is damaged | np.savez_compressed(open('m', 'wb'), **arrays); os.pwrite(os.open('m', 1), b'xyz', 900000)",
                "takes 80 bytes, but it has 72 | np.save(open('m', 'wb'), np.arange(10)); os.truncate('m', 200)",
                "pickled Python objects | np.savez(open('m', 'wb'), arrays)",
                "holds a pickle | import pickle; pickle.dump(arrays, open('m', 'wb'))",
                "with named fields | np.save(open('m', 'wb'), np.zeros(2, 'i4,f4'))",
                "no such file | pass",
            })
    void aDamagedFileIsRefusedWithItsCause(String cause, String save) throws Exception {
        python(save);

        assertThatThrownBy(() -> convert("m"))
                .hasMessageContainingAll(folder.resolve("m").toString(), cause);
        assertThat(folder.resolve("out.h5")).doesNotExist();
    }
}
