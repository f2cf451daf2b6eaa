package io.github.camelmpi.world;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.flavour.OpenMpi;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.JavaInstallation;
import io.github.camelmpi.installation.Jhdf5Installation;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * The software that a launch would use on this machine, found without starting ranks. If a part is missing, the method
 * that needs it throws an {@link MpiException} that says how to mend that. Descriptions are for people, and may change.
 */
public final class Installation {

    private final InstallationOptions options;

    public Installation(LaunchConfiguration configuration) {
        options = Launchers.installation(configuration);
    }

    /** The MPI's name and version, such as {@code Open MPI 4.1.6}. */
    public String mpiVersion() {
        return "Open MPI " + OpenMpi.find(options).version();
    }

    /** The MPI's {@code mpirun}, if that MPI has the native half of the Java bindings. */
    public Optional<Path> mpirunWithBindings() {
        OpenMpi mpi = OpenMpi.find(options);
        return mpi.bindingsLibrary().map(library -> mpi.mpirun().path());
    }

    /** The Java versions of the host and the ranks, and where the ranks' was found. */
    public String describeJava() {
        JavaInstallation ranks = JavaInstallation.find(options);
        return Runtime.version().feature() + " on the host; " + ranks.feature() + " on the ranks: "
                + ranks.executable();
    }

    /** The MPI's version, and where it was found. */
    public String describeMpi() {
        OpenMpi mpi = OpenMpi.find(options);
        return mpi.version() + ": " + mpi.mpirun();
    }

    /** How the ranks call MPI, and why. */
    public String describeTransport() {
        MpiInstallation mpi = MpiInstallation.find(options);
        return mpi.transport().name().toLowerCase(Locale.ROOT) + ", because " + mpi.reason() + ": " + mpi.entry();
    }

    /** Where jhdf5 was found, or what serves in its place. */
    public String describeJhdf5() {
        return Jhdf5Installation.find(options)
                .map(found -> found.jar().toString())
                .orElse("none, so the HDF Group's bindings serve");
    }
}
