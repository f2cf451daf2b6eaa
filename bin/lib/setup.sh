# Provides what a checkout needs: system packages, and mpi.jar and jhdf5 in the local Maven repository.
# Sourced by the scripts in bin/, which set ROOT to the checkout.

# shellcheck source=bindings.sh
. "$ROOT/bin/lib/bindings.sh"

DEBIAN_JHDF5=/usr/share/java/sis-jhdf5.jar

have() { command -v "$1" >/dev/null 2>&1; }

jhdf5_jar() {
    local given=${CAMEL_MPI_JHDF5:-$DEBIAN_JHDF5}
    if [ -d "$given" ]; then
        find -L "$given" -maxdepth 2 -name '*jhdf5*.jar' ! -name '*tools*' ! -name '*h5ar*' | sort | head -n 1
    elif [ -f "$given" ]; then
        echo "$given"
    fi
}

# Prints the Debian packages that building and running still lack.
missing_to_run() {
    have javac || echo default-jdk-headless
    have mvn || echo maven
    if ! have mpirun; then
        echo openmpi-bin libopenmpi-dev
    elif [ "$(dirname "$(readlink -f "$(command -v mpirun)")")" = /usr/bin ] && have dpkg-query; then
        missing_packages libopenmpi-dev
    fi
    [ -n "$(jhdf5_jar)" ] || echo libsis-jhdf5-java libsis-jhdf5-jni
    have xz || echo xz-utils
}

# Prints the Debian packages that the tests still lack: the independent HDF5 readers.
missing_to_test() {
    have h5dump || echo hdf5-tools
    "$(command -pv python3 || echo python3)" -c 'import h5py' 2>/dev/null || echo python3-h5py python3-numpy
}

# Prints those of the given Debian packages that are not installed.
missing_packages() {
    local package
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || echo "$package"
    done
}

install_packages() {
    [ $# -gt 0 ] || return 0
    local as_root=()
    have apt-get || cannot_install "this system has no apt-get" "$@"
    if [ "$(id -u)" != 0 ]; then
        { have sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; } ||
            cannot_install "installing needs root" "$@"
        as_root=(sudo)
    fi
    say "installing $*"
    local log
    # One broken third-party source fails the update, yet the packages may still install.
    "${as_root[@]}" apt-get update -qq >/dev/null 2>&1 || true
    log=$("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" 2>&1 </dev/null) ||
        cannot_install "apt-get failed: $(tail -n 5 <<<"$log")" "$@"
}

cannot_install() {
    local reason=$1
    shift
    cat >&2 <<TEXT
camel-mpi: packages are missing, and $reason.
  On Debian:  apt-get install $*
  Elsewhere, install a JDK (17 or newer), Maven, Open MPI and jhdf5; for the tests, h5py and h5dump too.
  To use a site's own:
    put its Open MPI's mpirun first on PATH
    CAMEL_MPI_JAR=/path/to/mpi.jar          that Open MPI's Java bindings
    CAMEL_MPI_JHDF5=/path/to/sis-jhdf5.jar  jhdf5, or the folder that holds it
TEXT
    exit 1
}

# Installs a jar that Maven Central lacks under this project's group, unless the same bytes are there.
install_jar() {
    local artifact=$1 jar=$2
    cmp -s "$jar" "$HOME/.m2/repository/io/github/camelmpi/$artifact/local/$artifact-local.jar" && return 0
    say "adding $jar to the local Maven repository"
    mvn -B -q -N -f "$ROOT/pom.xml" install:install-file -Dfile="$(readlink -f "$jar")" -DgeneratePom=true \
        -DgroupId=io.github.camelmpi -DartifactId="$artifact" -Dversion=local -Dpackaging=jar >&2 </dev/null
}

# Usage: set_up [EXTRA_PACKAGE...]
set_up() {
    # shellcheck disable=SC2046 # one word per package
    install_packages $(missing_to_run) "$@"
    local jar
    jar=$(provide_mpi_jar)
    install_jar openmpi-java "$jar"
    install_jar jhdf5 "$(jhdf5_jar)"
}
