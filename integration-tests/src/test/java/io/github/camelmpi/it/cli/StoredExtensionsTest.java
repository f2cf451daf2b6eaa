package io.github.camelmpi.it.cli;

import io.github.camelmpi.it.hdf5.H5py;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Goes on with an extended file of each format, which pins its header, its companions and the digests of its keys. */
class StoredExtensionsTest {

    private static final Path FIXTURES = Invocation.CHECKOUT.resolve("integration-tests/fixtures");

    static Stream<String> formats() {
        return Stream.of(FIXTURES.toFile().list((parent, name) -> name.startsWith("extended-")));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void itKnowsItsKeysTakesMoreRowsAndIsPacked(String format, @TempDir Path folder) throws Exception {
        Invocation.shell(folder, """
                        set -e; cp -a '%1$s'/inputs/. '%1$s'/%2$s/. .
                        for key in second third; do $CLI run extend.yaml --once --ranks 1 -p key=$key; done
                        $CLI pack growing.h5 --ranks 1; test ! -e growing.h5.parts
                        """.formatted(FIXTURES, format)).exitsWith(0);

        H5py.check(folder.resolve("growing.h5"), """
                same(f['n'], [1, 2] * 3, 'i8')
                assert list(f['key'][::2]) == [b'first', b'second', b'third']
                """);
    }
}
