package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.flavour.Flavour;
import io.github.camelmpi.flavour.MpiInstallation;
import io.github.camelmpi.flavour.Mpich;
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
    @Internal
    public String mpiVersion() {
        return Flavour.find(options).title();
    }

    /** The MPI's {@code mpirun}, if that MPI has the native half of the Java bindings. */
    @Internal
    public Optional<Path> mpirunWithBindings() {
        return Flavour.find(options) instanceof OpenMpi mpi
                ? mpi.bindingsLibrary().map(library -> mpi.mpirun().path())
                : Optional.empty();
    }

    /** The Java versions of the host and the ranks, and where the ranks' was found. */
    public String describeJava() {
        JavaInstallation ranks = JavaInstallation.find(options);
        return Runtime.version().feature() + " on the host; " + ranks.feature() + " on the ranks: "
                + ranks.executable();
    }

    /** The MPI's name and version, and where it was found. */
    public String describeMpi() {
        Flavour mpi = Flavour.find(options);
        return mpi.title() + ": " + mpi.origin()
                + (mpi instanceof Mpich
                        ? "; it has MPICH's binary interface, and srun launches it with "
                                + mpi.srunArguments().stream().findFirst().orElse("the site's PMI")
                        : "");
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
