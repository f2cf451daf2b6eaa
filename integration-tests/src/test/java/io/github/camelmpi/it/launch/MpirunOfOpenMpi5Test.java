package io.github.camelmpi.it.launch;

import io.github.camelmpi.it.collective.Platforms;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Open MPI 5 has another launcher, with other tags, messages and session files. */
@Tag("full")
class MpirunOfOpenMpi5Test extends MpirunTest {

    @BeforeEach
    void useOpenMpi5() {
        Platforms.openMpi5(options);
    }
}
