package io.github.camelmpi.it.launch;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.LaunchConfiguration;
import io.github.camelmpi.world.TestLaunchers;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.LaunchDirectory;
import io.github.camelmpi.world.launch.Launcher;
import java.util.Map;

/** A host in a process of its own, with two waiting ranks, for a test to kill. */
final class ScriptedHost {

    static final String SECRET = "d41d8cd98f00b204";

    private ScriptedHost() {}

    public static void main(String[] arguments) {
        LaunchConfiguration options = new LaunchConfiguration();
        options.setRanks(2);
        try (LaunchDirectory directory = LaunchDirectory.create()) {
            launch(options, directory, "wait").exit().join();
        }
    }

    static Job launch(LaunchConfiguration options, LaunchDirectory directory, String act) {
        Launcher launcher = TestLaunchers.running(ScriptedRank.class, options);
        return launcher.launch(
                new RankRange(0, launcher.size()), directory.path(), Map.of("ACT", act, "CAMEL_MPI_SECRET", SECRET));
    }
}
