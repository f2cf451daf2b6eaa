package io.github.camelmpi.sweep.search.population;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.search.common.LearningSolver;
import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.sampling.QuasiRandomSolver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/**
 * A particle swarm without generations: a particle moves again as soon as its own trial is back, and the swarm grows
 * when all its particles are out.
 */
public final class ParticleSwarmSolver extends LearningSolver {

    /** Where a particle is, how it moves, and the best trial that it has had. */
    private record Particle(double[] x, double[] velocity, Observation best) {}

    private static final double INERTIA = 0.6;
    private static final double ATTRACTION = 1.6;
    private static final double TOP_SPEED = 0.3;
    private static final int MOVES = 4;

    private final QuasiRandomSolver sobol;
    private final long size;
    private final Queue<Particle> idle = new ArrayDeque<>();
    private final Map<Point, Particle> running = new HashMap<>();

    public ParticleSwarmSolver(SearchSpace space, long seed, long budget) {
        super(space, seed);
        this.sobol = new QuasiRandomSolver(space, random.nextLong());
        this.size = Math.round(clamp(Math.sqrt((double) budget), 5, 40));
    }

    @Override
    protected Optional<Point> propose(Tried tried) {
        if (idle.isEmpty() && running.isEmpty()) {
            // The best of a resumed sweep's trials are its swarm.
            history.best((int) size).forEach(trial -> idle.add(new Particle(trial.x(), randomVelocity(), trial)));
        }
        boolean grow = idle.isEmpty() || idle.size() + running.size() < size;
        Particle particle = grow ? newParticle() : move(idle.remove());
        for (int move = 1; move < MOVES && tried.contains(cube.point(particle.x())); move++) {
            particle = move(new Particle(particle.x(), randomVelocity(), particle.best()));
        }
        Point point = cube.point(particle.x());
        Optional<Point> fresh = tried.contains(point) ? untried.near(point, tried) : Optional.of(point);
        if (fresh.isPresent()) {
            running.put(fresh.get(), particle);
        }
        return fresh;
    }

    @Override
    protected void learn(Point point, Observation result) {
        Particle particle = running.remove(point);
        if (particle != null) {
            idle.add(new Particle(
                    particle.x(), particle.velocity(), result.beats(particle.best()) ? result : particle.best()));
        }
    }

    private Particle newParticle() {
        double[] x = cube.coordinates(sobol.next());
        return new Particle(x, randomVelocity(), new Observation(x, Double.NaN));
    }

    private double[] randomVelocity() {
        return random.doubles(cube.dimensions()).map(u -> (u - 0.5) * TOP_SPEED).toArray();
    }

    private Particle move(Particle particle) {
        if (history.ranked().isEmpty()) {
            return newParticle();
        }
        double[] swarmBest = history.ranked().get(0).x();
        double[] ownBest =
                particle.best().failed() ? swarmBest : particle.best().x();
        double[] x = particle.x().clone();
        double[] velocity = new double[x.length];
        double speed = 0;
        for (int axis = 0; axis < cube.numeric(); axis++) {
            double pull =
                    random.nextDouble() * (ownBest[axis] - x[axis]) + random.nextDouble() * (swarmBest[axis] - x[axis]);
            velocity[axis] = clamp(INERTIA * particle.velocity()[axis] + ATTRACTION * pull, -TOP_SPEED, TOP_SPEED);
            speed += Math.abs(velocity[axis]);
            x[axis] += velocity[axis];
            if (x[axis] < 0 || x[axis] > 1) {
                x[axis] = clamp(x[axis], 0, 1);
                velocity[axis] *= -0.5;
            }
        }
        for (int axis = cube.numeric(); axis < x.length; axis++) {
            // Choices have no direction: a particle takes its own best one, the swarm's, or now and then any.
            boolean any = random.nextDouble() < Math.min(0.25, 1.0 / x.length);
            x[axis] = any ? cube.sample(axis, random) : random.nextBoolean() ? ownBest[axis] : swarmBest[axis];
        }
        boolean stalled = cube.numeric() > 0 && speed < 1e-10;
        return stalled ? newParticle() : new Particle(x, velocity, particle.best());
    }
}
