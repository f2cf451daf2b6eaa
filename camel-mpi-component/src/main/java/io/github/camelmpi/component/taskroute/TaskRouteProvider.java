package io.github.camelmpi.component.taskroute;

import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskProvider;
import io.github.camelmpi.wire.frame.RankSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a rank its task routes. Every rank loads this class, so it names none of Camel's: most ranks need none. */
public final class TaskRouteProvider implements TaskProvider, RankSettings.Aware {

    private @Nullable String sources;
    private List<RankSettings.RouteFile> files = List.of();
    private @Nullable RankRoutes routes;

    @Override
    public void setRankSettings(RankSettings settings) {
        sources = settings.taskRoutes();
        files = settings.routeFiles();
    }

    @Override
    public Map<String, Task<?, ?>> tasks(RankContext rank) throws Exception {
        if (sources == null || sources.isBlank()) {
            return Map.of();
        }
        routes = new RankRoutes();
        return routes.start(sources, files, rank);
    }

    @Override
    public void close() {
        if (routes != null) {
            routes.stop();
        }
    }
}
