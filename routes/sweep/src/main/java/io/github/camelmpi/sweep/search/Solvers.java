package io.github.camelmpi.sweep.search;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.search.gp.GpSolver;
import io.github.camelmpi.sweep.search.population.CmaEsSolver;
import io.github.camelmpi.sweep.search.population.ParticleSwarmSolver;
import io.github.camelmpi.sweep.search.sampling.QuasiRandomSolver;
import io.github.camelmpi.sweep.search.tpe.TpeSolver;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.SolverProvider;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** Finds solvers by name: the built-in ones, Hyppopy's names for them, and those on the class path. */
public final class Solvers {

    public static final String DEFAULT = "auto";
    public static final String GRID = "grid";

    private static final List<BuiltIn> BUILT_IN = List.of(
            new BuiltIn(DEFAULT, AutoSolver::new),
            new BuiltIn(GRID, (space, seed, budget) -> inTurn(space.grid())),
            new BuiltIn("random", (space, seed, budget) -> independentDraws(space, Randomness.generator(seed))),
            new BuiltIn("quasirandom", (space, seed, budget) -> new QuasiRandomSolver(space, seed)),
            new BuiltIn("tpe", TpeSolver::new),
            new BuiltIn("pso", ParticleSwarmSolver::new),
            new BuiltIn("cmaes", (space, seed, budget) -> new CmaEsSolver(space, seed)),
            new BuiltIn("gp", GpSolver::new));

    private static final Map<String, String> ALIASES = new TreeMap<>(Map.of(
            "hyperopt", "tpe",
            "optuna", "tpe",
            "optunity", "pso",
            "bayesopt", "gp",
            "randomsearch", "random",
            "quasirandomsearch", "quasirandom",
            "gridsearch", GRID));

    private Solvers() {}

    /**
     * The solver with this name or alias, in any case.
     *
     * @throws InvalidInputException suggesting the nearest name
     */
    public static SolverProvider named(String name) {
        Map<String, SolverProvider> providers = providers();
        SolverProvider provider = providers.get(key(name));
        if (provider == null) {
            throw new InvalidInputException(UnknownName.message("solver", name, providers.keySet()));
        }
        return provider;
    }

    /** A seed for a sweep that was given none, short enough to type. */
    public static long drawSeed() {
        return ThreadLocalRandom.current().nextLong(1_000_000_000);
    }

    private static Map<String, SolverProvider> providers() {
        Map<String, SolverProvider> providers = new LinkedHashMap<>();
        BUILT_IN.forEach(builtIn -> providers.put(builtIn.name(), builtIn));
        ALIASES.forEach((alias, name) -> providers.computeIfAbsent(alias, unused -> providers.get(name)));
        for (SolverProvider added : ServiceLoader.load(SolverProvider.class)) {
            if (providers.putIfAbsent(key(added.name()), added) != null) {
                throw new InvalidInputException("the solver " + added.getClass().getName() + " calls itself \""
                        + added.name() + "\", which is taken; give it another name");
            }
        }
        return providers;
    }

    private static Solver inTurn(Iterator<Point> points) {
        return tried -> points.hasNext() ? Optional.of(points.next()) : Optional.empty();
    }

    private static Solver independentDraws(SearchSpace space, RandomGenerator random) {
        return tried -> Optional.of(space.sample(random));
    }

    private static String key(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    private interface Factory {
        Solver create(SearchSpace space, long seed, long budget);
    }

    private record BuiltIn(String name, Factory factory) implements SolverProvider {
        @Override
        public Solver create(SearchSpace space, long seed, long budget) {
            return factory.create(space, seed, budget);
        }
    }
}
