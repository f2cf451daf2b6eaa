package io.github.camelmpi.rank;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import java.util.Map;
import java.util.Optional;

/** This rank, as its tasks see it. */
record LocalRank(
        int rank,
        int size,
        String host,
        int localRank,
        Optional<String> device,
        Map<String, String> properties,
        TaskCatalog catalog)
        implements RankContext {

    @Override
    public Task<?, ?> task(String name) {
        TaskCatalog.Entry entry = catalog.find(name);
        try {
            catalog.start(entry, this);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new MpiException("task " + name + " could not start: " + e, e);
        }
        return entry.task();
    }
}
