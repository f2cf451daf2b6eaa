package io.github.camelmpi.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a checkout's command builds again, in a checkout of one source file. */
class StaleBuildTest {

    @ParameterizedTest
    @CsvSource({
        "true, built",
        "touch $source, built",
        "echo b >$source, stale",
        "cp -p $source old; echo b >$source; touch -r old $source, stale",
        "echo b >$source.new, stale",
        "cp -a . ../copy; cd ../copy; cp -p $source old; echo b >$source; touch -r old $source, stale"
    })
    void itDoesWhenASourceDiffersWhateverItsTime(String change, String expected, @TempDir Path folder)
            throws Exception {
        Invocation shell = Invocation.shell(folder, """
                set -e; mkdir checkout; cd checkout; cp -r "${CLI%%/*}" bin
                mkdir -p target/run routes/standalone {camel-mpi-component,routes/{sweep,weights,pipeline,cli}}/src
                touch {.,routes,camel-mpi-component,routes/{standalone,sweep,weights,pipeline,cli}}/pom.xml
                source=routes/cli/src/A.java; echo a >$source
                state() { ROOT=$PWD; . bin/lib/build.sh; has_built_sources && echo built || echo stale; }
                state; source_checksum >target/run/checksum; state
                sleep 0.05; %s
                state
                """.formatted(change));
        assertThat(shell.exitsWith(0).out().lines()).containsExactly("stale", "built", expected);
    }
}
