# Provides what a checkout needs: system packages, and mpi.jar and jhdf5 in the local Maven repository.
# Sourced by the scripts in bin/, which set ROOT to the checkout.

# shellcheck source=bindings.sh
. "$ROOT/bin/lib/bindings.sh"

DEBIAN_JHDF5=/usr/share/java/sis-jhdf5.jar
JHDF5_PACKAGES="libsis-jhdf5-java libsis-jhdf5-jni"

# Prints the path of jhdf5's jar, or nothing.
jhdf5_jar() {
    local place
    for place in "${CAMEL_MPI_JHDF5:-$DEBIAN_JHDF5}" "${CAMEL_MPI_JHDF5:-$(cache_dir)/jhdf5}"; do
        if [ -f "$place" ]; then
            echo "$place"
        elif [ -d "$place" ]; then
            find -L "$place" -maxdepth 4 -type f -regex '.*/\(sis-\|cisd-\)?jhdf5\(-[0-9][^/]*\)?\.jar' | sort
        fi
    done 2>/dev/null | sed -n 1p
}

# Prints the feature release of the JDK that Maven will use, or 0.
jdk_feature() {
    local javac
    javac=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}javac") || { echo 0 && return; }
    java_feature "$javac"
}

# Prints the Debian packages without which nothing can be built or run.
missing_to_run() {
    [ "$(jdk_feature)" -ge 17 ] || echo default-jdk-headless
    have mvn || echo maven
    if ! have mpirun && ! have mpiexec && [ -z "${CRAY_MPICH_DIR:-}${CAMEL_MPI_LIBMPI:-}" ]; then
        echo openmpi-bin libopenmpi-dev xz-utils
    elif [ "$(readlink -f "$(command -v mpirun)")" -ef /usr/bin/mpirun.openmpi ] && have dpkg-query; then
        missing_packages libopenmpi-dev xz-utils
    fi
}

# Prints those of the given Debian packages that are not installed.
missing_packages() {
    local package
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || echo "$package"
    done
}

# Installs Debian packages. If it cannot, it fails and leaves the reason in INSTALL_PROBLEM.
try_to_install() {
    [ $# -gt 0 ] || return 0
    local as_root=() log
    INSTALL_PROBLEM="this system has no apt-get"
    have apt-get || return 1
    if [ "$(id -u)" != 0 ]; then
        INSTALL_PROBLEM="installing needs root"
        have sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && say "installing $* needs root" && sudo -v; }; } ||
            return 1
        as_root=(sudo)
    fi
    say "installing $*"
    # One broken third-party source fails the update, yet the packages may still install.
    "${as_root[@]}" apt-get update -qq >/dev/null 2>&1 </dev/null || true
    log=$("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq -o DPkg::Lock::Timeout=120 --no-install-recommends "$@" 2>&1 </dev/null) && return 0
    INSTALL_PROBLEM="apt-get failed: $(tail -n 5 <<<"$log")"
    return 1
}

install_packages() {
    try_to_install "$@" && return 0
    cat >&2 <<TEXT
camel-mpi: packages are missing, and $INSTALL_PROBLEM.
  On Debian:  apt-get install $*
  Elsewhere, or without root, conda-forge has all that is needed: openjdk, maven, and openmpi or mpich.
  To use a site's own:
    put its MPI's mpirun first on PATH
    CAMEL_MPI_JAR=/path/to/mpi.jar          that Open MPI's Java bindings
    CAMEL_MPI_JHDF5=/path/to/sis-jhdf5.jar  jhdf5, or the folder that holds it
TEXT
    exit 1
}

# Installs a jar that Maven Central lacks under this project's group, unless the same bytes are there.
install_jar() {
    local artifact=$1 jar=$2
    cmp -s "$jar" "${HOME:-}/.m2/repository/io/github/camelmpi/$artifact/local/$artifact-local.jar" && return 0
    [ "$(head -c 2 "$jar")" = PK ] || die "$jar is not a jar"
    say "adding $jar to the local Maven repository"
    mvn -B -q -N -f "$ROOT/pom.xml" install:install-file -Dfile="$(readlink -f "$jar")" -DgeneratePom=true \
        -DgroupId=io.github.camelmpi -DartifactId="$artifact" -Dversion=local -Dpackaging=jar >&2 </dev/null ||
        die "Maven could not add $jar to its local repository"
}

# Installs what is missing. mpi.jar is optional on a JDK that can call libmpi itself. LEFT_OUT then gets the Maven
# arguments that build without it.
# Usage: set_up [EXTRA_PACKAGE...]
set_up() {
    local jar
    LEFT_OUT=()
    [ -z "${JAVA_HOME:-}" ] || [ "$(jdk_feature)" -ge 17 ] ||
        die "JAVA_HOME=$JAVA_HOME is not a JDK 17 or newer; change it or unset it"
    [ -n "$(jhdf5_jar)" ] || [ "${CAMEL_MPI_JHDF5:-none}" = none ] ||
        die "CAMEL_MPI_JHDF5=$CAMEL_MPI_JHDF5 is not jhdf5's jar, or a folder with it"
    # shellcheck disable=SC2046 # one word per package
    install_packages $(missing_to_run) "$@"
    # shellcheck disable=SC2086
    [ "$HOSTTYPE" = x86_64 ] || [ -n "$(jhdf5_jar)" ] || try_to_install $JHDF5_PACKAGES ||
        say "HDF5 needs jhdf5 on $HOSTTYPE, and $INSTALL_PROBLEM. Everything else will work."
    [ "$(jdk_feature)" -ge 17 ] || die "javac is older than 17; set JAVA_HOME to a newer JDK"

    if ! jar=$(provide_mpi_jar); then
        [ -z "${CAMEL_MPI_JAR:-}" ] && [ "$(jdk_feature)" -ge 22 ] || exit 1
    fi
    if [ -n "$jar" ]; then
        install_jar openmpi-java "$jar"
    elif [ "$(jdk_feature)" -ge 22 ]; then
        LEFT_OUT+=(-Dwithout.bindings)
    else
        die "this MPI has no Java bindings, so it needs a JDK 22 or newer; set JAVA_HOME to one"
    fi
}
