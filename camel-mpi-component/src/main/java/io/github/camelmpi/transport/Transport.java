package io.github.camelmpi.transport;

/**
 * One rank's use of MPI, from initialisation to finalisation.
 *
 * @param world all the ranks
 * @param finalisation finalises MPI, if this transport initialised it
 */
public record Transport(Channel world, Runnable finalisation) implements AutoCloseable {

    /** Every rank must call it. It may be called twice. */
    @Override
    public void close() {
        world.close();
        finalisation.run();
    }
}
