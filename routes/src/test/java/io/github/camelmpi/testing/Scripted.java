package io.github.camelmpi.testing;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.WorldConfiguration;
import java.util.Map;

/** An objective that does what a test says. Embedded ranks are threads, so they share the test's memory. */
public final class Scripted implements Task<Map<String, Object>, Object> {

    private static volatile Task<Map<String, Object>, Object> script;

    public static void does(Task<Map<String, Object>, Object> behaviour) {
        script = behaviour;
    }

    /** A component whose ranks know this task as {@code score}, and start on first use. */
    public static MpiComponent onRanks(int ranks) {
        WorldConfiguration world = new WorldConfiguration();
        world.setLauncher(LauncherKind.EMBEDDED);
        world.setRanks(ranks);
        world.getTasks().put("score", Scripted.class.getName());
        MpiComponent component = new MpiComponent(world);
        component.setLazyLaunch(true);
        return component;
    }

    public static int trial(TaskContext context) {
        return Integer.parseInt(context.variables().get("trial"));
    }

    @Override
    public Object run(Map<String, Object> parameters, TaskContext context) throws Exception {
        return script.run(parameters, context);
    }
}
