# Finds or builds mpi.jar. Debian ships Open MPI's JNI library without the jar, and Maven Central has none,
# so it is compiled from Debian's source package of the installed version into the user's cache.

say() { echo "camel-mpi: $*" >&2; }

die() {
    say "$@"
    exit 1
}

cache_dir() { echo "${XDG_CACHE_HOME:-$HOME/.cache}/camel-mpi"; }

# Prints the path of an mpi.jar for the Open MPI on PATH, building it if there is none.
provide_mpi_jar() {
    if [ -n "${CAMEL_MPI_JAR:-}" ]; then
        [ -f "$CAMEL_MPI_JAR" ] || die "CAMEL_MPI_JAR=$CAMEL_MPI_JAR is not a file"
        echo "$CAMEL_MPI_JAR"
        return
    fi
    local info version libdir
    info=$(ompi_info --parsable --path libdir --version 2>/dev/null; ompi_info --parsable --path libdir 2>/dev/null) ||
        die "ompi_info is not on PATH or fails: camel-mpi needs Open MPI"
    version=$(sed -n 's/^Open MPI v//p' <<<"$info" | head -n 1)
    libdir=$(sed -n 's/^path:libdir://p' <<<"$info" | head -n 1)
    if [ -f "$libdir/mpi.jar" ]; then
        echo "$libdir/mpi.jar"
        return
    fi
    local cached
    cached="$(cache_dir)/openmpi-$version/mpi.jar"
    [ -f "$cached" ] || build_mpi_jar "$version" "$cached" >&2 || exit 1
    echo "$cached"
}

build_mpi_jar() (
    local version=$1 jar=$2 work
    command -v apt-get >/dev/null ||
        die "Open MPI $version has no mpi.jar. Build Open MPI with --enable-mpi-java and set CAMEL_MPI_JAR."
    say "building mpi.jar from Debian's source of Open MPI $version"
    work=$(mktemp -d)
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
    "${apt[@]}" source --download-only openmpi >>apt.log 2>&1 </dev/null ||
        die "cannot fetch Open MPI's source; set CAMEL_MPI_JAR to an mpi.jar instead. apt said: $(tail -n 5 apt.log)"
    compgen -G "openmpi_$version.orig.tar.*" >/dev/null ||
        die "apt offers $(echo openmpi_*.dsc), not Open MPI $version. Set CAMEL_MPI_JAR to that version's mpi.jar."

    tar -xf "$(compgen -G "openmpi_$version.orig.tar.*" | head -n 1)" --wildcards '*/ompi/mpi/java/java/*.java' &&
        javac -nowarn --release 17 -d classes ./*/ompi/mpi/java/java/*.java >javac.log 2>&1 ||
        die "cannot compile the Open MPI Java bindings: $(tail -n 5 javac.log)"
    mkdir -p "$(dirname "$jar")" && jar -cf "$jar.$$" -C classes . && mv "$jar.$$" "$jar"
)
