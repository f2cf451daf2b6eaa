# Finds or builds mpi.jar. Debian ships Open MPI's JNI library without the jar, and Maven Central has none,
# so it is compiled from Debian's source package of the installed version into the user's cache.

say() { echo "camel-mpi: $*" >&2; }

die() {
    say "$@"
    exit 1
}

cache_dir() { echo "${XDG_CACHE_HOME:-${HOME:-$(echo ~)}/.cache}/camel-mpi"; }

have() { command -v "$1" >/dev/null 2>&1; }

# Prints the feature release of a java or javac program, such as 17, or 0.
java_feature() {
    local release
    release=$(readlink -f "$1")
    release=${release%/bin/*}/release
    if [ -r "$release" ]; then release=$(<"$release"); else release=$("$1" -version 2>&1) || release=; fi
    if [[ $release =~ (JAVA_VERSION=\"|version\ \"|javac\ )([0-9]+) ]]; then echo "${BASH_REMATCH[2]}"; else echo 0; fi
}

# Prints the path of an mpi.jar for the Open MPI on PATH, building it if there is none.
# Prints nothing for another MPI, or an Open MPI that was built without the native half of the bindings.
provide_mpi_jar() {
    if [ -n "${CAMEL_MPI_JAR:-}" ]; then
        [ -f "$CAMEL_MPI_JAR" ] || die "CAMEL_MPI_JAR=$CAMEL_MPI_JAR is not a file"
        echo "$CAMEL_MPI_JAR"
        return
    fi
    local mpirun ompi_info version libdir cached
    mpirun=$(command -v mpirun) || return 0
    [[ $("$mpirun" --version 2>&1) =~ \((Open\ MPI|OpenRTE)\)\ v?([^[:space:]]+) ]] || return 0
    version=${BASH_REMATCH[2]}
    ompi_info=$(dirname "$(readlink -f "$mpirun")")/ompi_info
    [ -x "$ompi_info" ] || ompi_info=ompi_info
    libdir=$("$ompi_info" --parsable --path libdir 2>/dev/null | sed -n 's/^path:libdir:"\?\([^"]*\).*/\1/p')
    [ -n "$libdir" ] || die "$mpirun has no working ompi_info beside it or on PATH"
    cached="$(cache_dir)/openmpi-$version/mpi.jar"
    if [ -f "$libdir/mpi.jar" ]; then
        echo "$libdir/mpi.jar"
    elif compgen -G "$libdir/libmpi_java.*" >/dev/null; then
        [ -f "$cached" ] || build_mpi_jar "$version" "$cached" >&2 || exit 1
        echo "$cached"
    fi
}

build_mpi_jar() (
    local version=$1 jar=$2 work
    have apt-get ||
        die "Open MPI $version has no mpi.jar. Build Open MPI with --enable-mpi-java and set CAMEL_MPI_JAR."
    [ -z "${JAVA_HOME:-}" ] || PATH=$JAVA_HOME/bin:$PATH
    have javac && have jar && have xz ||
        die "building mpi.jar needs a JDK and xz (on Debian: default-jdk-headless and xz-utils)"
    mkdir -p "$(dirname "$jar")" 2>/dev/null && [ -w "$(dirname "$jar")" ] ||
        die "cannot write to $(dirname "$jar"); set XDG_CACHE_HOME to a folder of yours"
    say "building mpi.jar from Debian's source of Open MPI $version"
    work=$(mktemp -d) || exit 1
    trap 'rm -rf "$work"' EXIT
    cd "$work" && mkdir -p sources lists/partial cache classes || exit 1

    # A private apt state, with the machine's own sources turned into deb-src ones, needs no root.
    local list
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
        [ -r "$list" ] && grep -qiE 'debian|ubuntu' "$list" || continue
        case $list in
            *.list) sed -n 's/^deb /deb-src /p' "$list" >"sources/$(basename "$list")" ;;
            *.sources) sed 's/^Types:.*/Types: deb-src/' "$list" >"sources/$(basename "$list")" ;;
        esac
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources"
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update >apt.log 2>&1 </dev/null || true
    # The installed version, or else the newest: a security update of Debian's has the same Java sources.
    "${apt[@]}" source --download-only "openmpi=$(dpkg-query -W -f '${source:Version}' openmpi-bin 2>/dev/null)" \
        >/dev/null 2>&1 </dev/null ||
        "${apt[@]}" source --download-only openmpi >>apt.log 2>&1 </dev/null ||
        die "cannot fetch Open MPI's source; set CAMEL_MPI_JAR to an mpi.jar instead. apt said: $(tail -n 5 apt.log)"
    compgen -G "openmpi_$version.orig.tar.*" >/dev/null ||
        die "apt offers $(echo openmpi_*.dsc), not Open MPI $version. Set CAMEL_MPI_JAR to that version's mpi.jar."

    tar -xf "$(compgen -G "openmpi_$version.orig.tar.*" | head -n 1)" --wildcards '*/ompi/mpi/java/java/*.java' &&
        javac -nowarn --release 17 -d classes ./*/ompi/mpi/java/java/*.java >javac.log 2>&1 ||
        die "cannot compile the Open MPI Java bindings: $(tail -n 5 javac.log)"
    jar -cf "$jar.$$" -C classes . && mv "$jar.$$" "$jar"
)
