# Builds the command line's jars into target/run/lib, when the sources differ from the last build's.
# Sourced by the scripts in bin/, which set ROOT to the checkout.

# shellcheck source=setup.sh
. "$ROOT/bin/lib/setup.sh"

RUN_DIR="$ROOT/target/run"

source_checksum() (
    cd "$ROOT" &&
        find pom.xml {camel-mpi-component,routes}/{pom.xml,src} -path '*/src/test' -prune -o -type f -print0 |
        LC_ALL=C sort -z | xargs -0 cksum | cksum
)

is_built() { [ "$(cat "$RUN_DIR/checksum" 2>/dev/null)" = "$(source_checksum)" ]; }

build_if_stale() {
    is_built && return 0
    mkdir -p "$RUN_DIR"
    (
        # Under mpirun every rank runs this at once; one builds and the others wait.
        flock 9
        is_built && exit 0
        set_up
        say "building"
        checksum=$(source_checksum)
        rm -rf "$ROOT/routes/target/lib"
        mvn -B -q -f "$ROOT/pom.xml" -pl routes -am -Dmaven.test.skip package >&2 </dev/null ||
            die "the build failed"
        rm -rf "$RUN_DIR/lib" "$RUN_DIR"/*.jsa
        cp -r "$ROOT/routes/target/lib" "$RUN_DIR/lib"
        cp "$ROOT/routes/target/camel-mpi-routes.jar" "$RUN_DIR/lib/"
        echo "$checksum" >"$RUN_DIR/checksum"
    ) 9>"$RUN_DIR/lock"
}
