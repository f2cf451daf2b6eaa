# Builds the command line's jars into target/run/lib, when the sources differ from the last build's.
# Sourced by the scripts in bin/, which set ROOT to the checkout.

# shellcheck source=setup.sh
. "$ROOT/bin/lib/setup.sh"

RUN_DIR="$ROOT/target/run"

# Usage: find_sources EXPRESSION...
find_sources() {
    find {.,routes,routes/standalone}/pom.xml {camel-mpi-component,routes/{sweep,weights,pipeline,cli}}/{pom.xml,src} \
        -path '*/src/test' -prune -o "$@"
}

source_checksum() (
    cd "$ROOT" && find_sources -type f -print0 |
        LC_ALL=C sort -z | xargs -0 cksum | cat - <(bash bin/lib/foreign.sh --jdk) | cksum
)

# Changes whenever a source is touched, moved or copied, and takes far less long than reading them all.
source_stamp() (
    cd "$ROOT" && find_sources -type f -printf "%p %i %s %C@ ${CAMEL_MPI_FOREIGN_JDK:+chosen}\n" | cksum
)

# Without a JDK for the foreign transport there is no short cut, so that one that is installed later is noticed.
has_built_sources() {
    local stamp known=
    [ -f "$RUN_DIR/checksum" ] || return 1
    stamp=$(source_stamp)
    [ ! -f "$RUN_DIR/stamp" ] || read -r known <"$RUN_DIR/stamp" || :
    [ "$stamp" != "$known" ] || return 0
    [ "$(cat "$RUN_DIR/checksum")" = "$(source_checksum)" ] || return 1
    [ -n "${CAMEL_MPI_FOREIGN_JDK:-}" ] || [ -z "$(bash "$ROOT/bin/lib/foreign.sh" --jdk)" ] ||
        { echo "$stamp" >"$RUN_DIR/stamp"; } 2>/dev/null || :
}

# What a build that left something out was made from. It is repeated when that changes.
surroundings() { echo "$(command -v mpirun mpiexec):${CAMEL_MPI_JAR:-}"; }

is_built() {
    has_built_sources &&
        { [ ! -f "$RUN_DIR/partial" ] || [ "$(cat "$RUN_DIR/partial")" = "$(surroundings)" ]; }
}

build_if_stale() {
    is_built && return 0
    mkdir -p "$RUN_DIR" 2>/dev/null && [ -w "$RUN_DIR" ] || die "a build is needed, but $RUN_DIR cannot be written"
    (
        # Under mpirun every rank runs this at once; one builds and the others wait. Some file systems have no locks.
        flock 9 2>/dev/null || true
        is_built && exit 0
        set_up
        say "building"
        checksum=$(source_checksum)
        # Classes that another choice of parts has left must not get into the jars.
        [ "${#LEFT_OUT[@]}" = 0 ] || rm -rf "$ROOT/camel-mpi-component/target/classes"
        rm -rf "$ROOT/routes/cli/target/lib"
        mvn -B -q -f "$ROOT/pom.xml" -pl routes/cli -am -Dmaven.test.skip -Dquick "${LEFT_OUT[@]}" package \
            >&2 </dev/null 9>&- || die "the build failed"
        rm -rf "$RUN_DIR"/{lib,checksum,stamp,partial}
        cp -r "$ROOT/routes/cli/target/lib" "$RUN_DIR/lib"
        cp "$ROOT/routes/cli/target/camel-mpi-cli.jar" "$RUN_DIR/lib/"
        [ "${#LEFT_OUT[@]}" = 0 ] || surroundings >"$RUN_DIR/partial"
        echo "$checksum" >"$RUN_DIR/checksum"
    ) 9>"$RUN_DIR/lock"
}
