package io.github.camelmpi.rank.program;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The tests of programs, as they start on an older C library, and as each rank's first ones do. */
class JdkStartsTest {

    @Nested
    class OneShot extends OneShotProgramTest {
        @Override
        int jdkStarts() {
            return Integer.MAX_VALUE;
        }
    }

    @Nested
    class Signals extends JobSignalTest {
        @Override
        int jdkStarts() {
            return Integer.MAX_VALUE;
        }
    }

    @Nested
    @Tag("full")
    class Output extends ProgramOutputTest {
        @Override
        int jdkStarts() {
            return Integer.MAX_VALUE;
        }
    }
}
