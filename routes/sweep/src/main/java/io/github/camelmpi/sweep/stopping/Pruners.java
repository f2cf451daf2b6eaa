package io.github.camelmpi.sweep.stopping;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds pruners by name: the built-in ones, and those on the class path. */
public final class Pruners {

    public static final String NONE = "none";

    private Pruners() {}

    /**
     * The pruner with this name, in any case; nothing for {@code none}.
     *
     * @throws InvalidInputException suggesting the nearest name
     */
    public static Optional<Pruner> named(String name) {
        Map<String, Optional<Pruner>> pruners = new LinkedHashMap<>(Map.of(NONE, Optional.empty()));
        List<Pruner> all = new ArrayList<>(List.of(new AutoPruner(), new AshaPruner(), new MedianPruner()));
        ServiceLoader.load(Pruner.class).forEach(all::add);
        for (Pruner pruner : all) {
            if (pruners.putIfAbsent(key(pruner.name()), Optional.of(pruner)) != null) {
                throw new InvalidInputException(
                        "the pruner " + pruner.getClass().getName() + " calls itself \"" + pruner.name()
                                + "\", which is taken; give it another name");
            }
        }
        if (!pruners.containsKey(key(name))) {
            throw new InvalidInputException(UnknownName.message("pruner", name, pruners.keySet()));
        }
        return requireNonNull(pruners.get(key(name)));
    }

    private static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
