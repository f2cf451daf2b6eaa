package io.github.camelmpi.world;

import io.github.camelmpi.world.launch.Launcher;

/** Opens this package to the tests of launching. */
public final class TestLaunchers {

    private TestLaunchers() {}

    public static Launcher running(Class<?> mainClass, LaunchConfiguration options) {
        return Launchers.external(options, mainClass.getName());
    }
}
