package io.github.camelmpi.world;

import io.github.camelmpi.wire.log.LogRecord;
import io.github.camelmpi.world.launch.ExternalLauncher;
import io.github.camelmpi.world.launch.LaunchOptions;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.launch.RankCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Opens this package to the tests of launching. */
public final class TestLaunchers {

    private TestLaunchers() {}

    public static Launcher running(Class<?> mainClass, LaunchConfiguration options) {
        LaunchOptions launch = Launchers.options(options, options.getRanks());
        RankCode code = new RankCode() {
            @Override
            public List<Path> classPath() {
                String more = options.getClasspath() == null ? "" : ":" + options.getClasspath();
                return Stream.of((System.getProperty("java.class.path") + more).split(":"))
                        .map(Path::of)
                        .filter(Files::exists)
                        .toList();
            }

            @Override
            public String mainClass() {
                return mainClass.getName();
            }
        };
        return new ExternalLauncher(launch, launch.layout(), code, 0, LogRecord::log);
    }
}
