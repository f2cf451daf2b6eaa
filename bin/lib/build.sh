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

# Whether no source has been touched since a build with the foreign transport began. It spares reading them all.
is_untouched() (
    [ -f "$RUN_DIR/began" ] && [ -z "${CAMEL_MPI_FOREIGN_JDK:-}" ] && cd "$ROOT" &&
        [ -z "$(find_sources -cnewer "$RUN_DIR/began" -print -quit 2>&1)" ]
)

# What a build that left something out was made from. It is repeated when that changes.
surroundings() { echo "$(command -v mpirun mpiexec):${CAMEL_MPI_JAR:-}"; }

is_built() {
    { is_untouched || [ "$(cat "$RUN_DIR/checksum" 2>/dev/null)" = "$(source_checksum)" ]; } &&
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
        rm -f "$RUN_DIR/began"
        touch "$RUN_DIR/beginning"
        checksum=$(source_checksum)
        # Classes that another choice of parts has left must not get into the jars.
        [ "${#LEFT_OUT[@]}" = 0 ] || rm -rf "$ROOT/camel-mpi-component/target/classes"
        rm -rf "$ROOT/routes/cli/target/lib"
        mvn -B -q -f "$ROOT/pom.xml" -pl routes/cli -am -Dmaven.test.skip -Dquick "${LEFT_OUT[@]}" package \
            >&2 </dev/null 9>&- || die "the build failed"
        rm -rf "$RUN_DIR"/{lib,checksum,partial}
        cp -r "$ROOT/routes/cli/target/lib" "$RUN_DIR/lib"
        cp "$ROOT/routes/cli/target/camel-mpi-cli.jar" "$RUN_DIR/lib/"
        [ "${#LEFT_OUT[@]}" = 0 ] || surroundings >"$RUN_DIR/partial"
        echo "$checksum" >"$RUN_DIR/checksum"
        [ -z "$(bash "$ROOT/bin/lib/foreign.sh" --jdk)" ] || mv "$RUN_DIR/beginning" "$RUN_DIR/began"
    ) 9>"$RUN_DIR/lock"
}
