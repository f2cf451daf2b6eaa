package io.github.camelmpi.it.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.json.JsonWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class ReaderTest {

    @TempDir
    static Path folder;

    private static Path path;
    private static Hdf5Reader file;

    @BeforeAll
    static void writeWithH5py() throws Exception {
        path = H5py.create(folder.resolve("theirs.h5"), """
                grid = np.arange(24).reshape(2, 3, 4)
                f.create_dataset('EM E(x,y,z,f0)/comp0', data=(grid - 1j * grid).astype('c8'), compression='gzip')
                f['table'] = np.array([(1, (2.5, b'ab'), 'long')], [('n', 'u1'), ('in', [('x', '>f8'), ('s', 'S4')]),
                                                                   ('v', h5py.string_dtype())])
                f['big'] = np.array([2**63 - 1, 2**63], 'u8')
                f['big'].attrs.update(fits=np.uint64(2**63 - 1), seed=np.uint64(2**64 - 1))
                f['half'] = np.array([0.5], 'f2')
                f['flags'] = [True, False]
                f['current'] = 2.0
                f['text/vlen'] = ['\\u00b5m', '']
                f['text/scalar'] = 'NA'
                f['text/fixed'] = np.array([b'abc', b'd'])
                f.create_dataset('text/unset', (2,), h5py.string_dtype())
                f.create_dataset('lzf', data=np.zeros(1000), compression='lzf')
                f.create_dataset('vast', (2**40, 2**20), 'f8', chunks=(1, 16))
                f['nothing'] = h5py.Empty('f8')
                f['dangling'] = h5py.SoftLink('/nowhere')
                f.create_group('empty')
                f['current'].attrs.update(unit='A', fixed=np.bytes_('mA'), n=np.uint8(200), sigma=0.277, ok=True,
                                          axes=['x', 'y'], box=[[1, 2], [3, 4]], z=1j)
                """);
        file = Hdf5Reader.open(path);
    }

    @AfterAll
    static void close() {
        file.close();
    }

    @Test
    void groupsAndDatasetsAreToldApart() {
        assertThat(file.children("text/")).containsExactly("fixed", "scalar", "unset", "vlen");
        assertThat(file.children("empty")).isEmpty();
        assertThat(file.isGroup("/text")).isTrue();
        assertThat(file.isDataset("/text")).isFalse();
        assertThat(file.isDataset("/current/below")).isFalse();
        assertThat(file.isDataset("/dangling")).isFalse();
    }

    @Test
    void aBoxOfOnePartOfCompressedComplexNumbersIsRead() {
        Hdf5Dataset field = file.dataset("EM E(x,y,z,f0)/comp0");
        Hdf5Dataset box = field.rows(1, 1).slab(new long[] {0, 1, 2}, new long[] {1, 2, 2});

        assertThat(field.fields()).containsExactly("r", "i");
        assertThat(box.field("i").doubles()).containsExactly(-18, -19, -22, -23);
        assertThatThrownBy(field::doubles).hasMessageContaining("compound with the fields [r, i], expected numbers");
        assertThatThrownBy(() -> field.rows(1, 2)).hasMessageContaining("whose shape is [2, 3, 4]");
    }

    @Test
    void fixedWidthTextThatIsNoUtf8KeepsItsLetters() throws Exception {
        Path latin = H5py.create(folder.resolve("latin.h5"), """
                f['names'] = np.array([b'caf\\xe9', b'caf\\xe8', b'caf\\xc3\\xa9'])
                f.attrs['unit'] = np.bytes_(b'\\xb5m')
                """);
        try (Hdf5Reader reader = Hdf5Reader.open(latin)) {
            assertThat(reader.dataset("names").strings()).containsExactly("café", "cafè", "café");
            assertThat(reader.attributes("/")).containsEntry("unit", "µm");
        }
    }

    @Test
    void aNumberTooLargeForItsJavaTypeIsRefusedButAnInfinityIsRead() throws Exception {
        Path wide = H5py.create(folder.resolve("wide.h5"), """
                f['long'] = np.array([1.5, -np.inf, np.longdouble('1e400')], np.longdouble)
                f['long'].attrs['most'] = np.finfo(np.longdouble).max
                f['double'] = [1.5, np.inf, -1e300]
                f['double'].attrs['limit'] = np.inf
                """);
        try (Hdf5Reader reader = Hdf5Reader.open(wide)) {
            assertThat(reader.dataset("long").rows(0, 2).doubles()).containsExactly(1.5, Double.NEGATIVE_INFINITY);
            assertThat(reader.dataset("double").rows(0, 2).floats()).containsExactly(1.5f, Float.POSITIVE_INFINITY);
            assertThat(reader.attributes("double")).containsEntry("limit", Double.POSITIVE_INFINITY);
            assertThatThrownBy(reader.dataset("long")::values).hasMessageContainingAll("/long", "large for float64");
            assertThatThrownBy(reader.dataset("double")::floats).hasMessageContaining("too large for float32");
            assertThatThrownBy(() -> reader.attributes("long")).hasMessageContainingAll("most", "too large");
        }
    }

    @Test
    void fieldsNestAndMayBeText() {
        Hdf5Dataset table = file.dataset("table");

        assertThat(table.field("n").values()).isEqualTo(new short[] {1});
        assertThat(table.field("in").field("x").doubles()).containsExactly(2.5);
        assertThat(table.field("in").field("s").strings()).containsExactly("ab");
        assertThat(table.field("v").strings()).containsExactly("long");
    }

    @Test
    void numbersOfEveryKindAreRead() {
        assertThat(file.dataset("half").values()).isEqualTo(new float[] {0.5f});
        assertThat(file.dataset("flags").values()).isEqualTo(new boolean[] {true, false});
        assertThat(file.dataset("current").shape()).isEmpty();
        assertThat(file.dataset("current").doubles()).containsExactly(2);
        assertThat(file.dataset("nothing").doubles()).isEmpty();
    }

    @Test
    void aUint64ThatNoLongHoldsIsNeverReadAsANegativeNumber() {
        Hdf5Dataset big = file.dataset("big");

        assertThat(big.type()).isEqualTo(Hdf5Type.UINT64);
        assertThat(big.rows(0, 1).longs()).containsExactly(Long.MAX_VALUE);
        assertThatThrownBy(big::longs)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("/big holds the uint64 9223372036854775808");
        assertThatThrownBy(big::values).hasMessageContaining("too large for a long");
        assertThat(big.doubles()).containsExactly(0x1p63, 0x1p63);
        assertThat(big.longBits()).containsExactly(Long.MAX_VALUE, Long.MIN_VALUE);
        assertThat(file.attributes("big"))
                .isEqualTo(Map.of("fits", Long.MAX_VALUE, "seed", new BigInteger("18446744073709551615")));
    }

    @Test
    void textOfEveryKindIsRead() {
        assertThat(file.dataset("text/vlen").strings()).containsExactly("µm", "");
        assertThat(file.dataset("text/scalar").strings()).containsExactly("NA");
        assertThat(file.dataset("text/fixed").strings()).containsExactly("abc", "d");
        assertThat(file.dataset("text/unset").strings()).containsExactly("", "");
    }

    @Test
    void attributesComeAsPlainValues() {
        assertThat(file.attributes("current"))
                .usingRecursiveComparison()
                .isEqualTo(Map.of(
                        "unit",
                        "A",
                        "fixed",
                        "mA",
                        "n",
                        200L,
                        "sigma",
                        0.277,
                        "ok",
                        true,
                        "axes",
                        new String[] {"x", "y"},
                        "box",
                        new long[] {1, 2, 3, 4}));
    }

    @Test
    void whatCannotBeReadIsExplained() {
        assertThatThrownBy(() -> file.dataset("lzf").doubles()).hasMessageContaining("the filter lzf");
        assertThatThrownBy(() -> file.dataset("vast").doubles()).hasMessageContaining("read fewer rows");
    }

    @Test
    void aFileThatIsMissingForeignOrCutShortIsInvalidInput() throws Exception {
        byte[] bytes = Files.readAllBytes(path);
        Map<Path, String> reasons = Map.of(
                folder.resolve("absent.h5"), "no such file",
                Files.writeString(folder.resolve("text.h5"), "a,b"), "not an HDF5 file",
                Files.createFile(folder.resolve("empty.h5")), "not an HDF5 file",
                Files.write(folder.resolve("cut.h5"), Arrays.copyOf(bytes, bytes.length / 2)), "cut short");

        reasons.forEach((bad, reason) -> assertThatThrownBy(() -> Hdf5Reader.open(bad))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(bad.toString(), reason));
    }

    @Test
    void aBoxWithinArrayValuesAndBitFieldsAreRead() throws Exception {
        Path kinds = H5py.create(folder.resolve("kinds.h5"), """
                f.create_dataset('cubes', (3,), ('i2', (2, 4)))[...] = np.arange(24).reshape(3, 2, 4)
                bits = h5py.h5d.create(f.id, b'bits', h5py.h5t.STD_B8LE, h5py.h5s.create_simple((2,)))
                bits.write(h5py.h5s.ALL, h5py.h5s.ALL, np.uint8([1, 200]), h5py.h5t.STD_B8LE)
                f['padded'] = np.array([b'a\\0b ', b'\\0\\xff'], 'S5')
                """);

        try (Hdf5Reader reader = Hdf5Reader.open(kinds)) {
            assertThat(reader.dataset("cubes").shape()).containsExactly(3, 2, 4);
            assertThat(reader.dataset("cubes")
                            .slab(new long[] {1, 1, 2}, new long[] {2, 1, 2})
                            .doubles())
                    .containsExactly(14, 15, 22, 23);
            assertThat(reader.dataset("bits").values()).isEqualTo(new short[] {1, 200});
            assertThat(reader.dataset("bits").doubles()).containsExactly(1, 200);
            assertThat(reader.dataset("padded").strings()).containsExactly("a\0b ", "\0ÿ");
            assertThat(reader.dataset("padded").bytes()).containsExactly('a', 0, 'b', ' ', 0, 0, -1, 0, 0, 0);
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAMEL_MPI_TEST_DATA", matches = ".+")
    void realFilesOfEveryTypeGiveWhatH5pyReads() throws Exception {
        Path data = Path.of(System.getenv("CAMEL_MPI_TEST_DATA"), "hdf5-types");
        for (String name : Ranks.names(data)) {
            Map<String, Object> read = new HashMap<>();
            try (Hdf5Reader reader = Hdf5Reader.open(data.resolve(name))) {
                reader.children("/").forEach(dataset -> read.put(dataset, flat(reader.dataset(dataset))));
            }
            Path json = Files.write(folder.resolve("read.json"), new JsonWriter(Object::toString).of(read));

            H5py.check(data.resolve(name), """
                    import json
                    def check(ours, theirs):
                        if theirs.dtype.names:
                            assert list(ours) == list(theirs.dtype.names)
                            for field in ours:
                                check(ours[field], theirs[field])
                        elif (theirs.dtype.metadata or {}).get('h5py_opaque'):
                            assert np.int8(ours).tobytes() == theirs.tobytes()
                        else:
                            for a, b in zip(ours, theirs.flat, strict=True):
                                assert a == b.decode() if isinstance(b, bytes) else np.array_equal(np.array(a, b.dtype), b), (a, b)
                    read = json.load(open('%s'))
                    assert sorted(read) == sorted(f)
                    for name in f:
                        check(read[name], f[name][...])
                    """.formatted(json));
        }
    }

    private static Object flat(Hdf5Dataset dataset) {
        Map<String, Object> fields = new LinkedHashMap<>();
        dataset.fields().forEach(field -> fields.put(field, flat(dataset.field(field))));
        return fields.isEmpty() ? dataset.values() : fields;
    }
}
