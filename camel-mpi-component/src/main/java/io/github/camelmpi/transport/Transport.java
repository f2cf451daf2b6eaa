package io.github.camelmpi.transport;

/** One rank's use of MPI, from initialisation to finalisation. */
public interface Transport extends AutoCloseable {

    /** All the ranks of the world. */
    Channel world();

    /** Finalises MPI if this transport initialised it. Every rank must call it. */
    @Override
    void close();
}
