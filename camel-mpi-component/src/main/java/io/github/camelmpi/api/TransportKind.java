package io.github.camelmpi.api;

/** How ranks call MPI. */
public enum TransportKind {
    /** The bindings when the installation has them, and otherwise {@link #FOREIGN}. */
    AUTO,
    /** Open MPI's Java bindings. */
    OPENMPI,
    /** libmpi through {@code java.lang.foreign}, on Java 22 or newer. */
    FOREIGN
}
