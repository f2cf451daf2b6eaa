# Starts the command line's JVM. Sourced by bin/camel-mpi, in a checkout and in the distribution.

# Usage: run_camel_mpi FOLDER_OF_JARS ARGUMENT...
run_camel_mpi() {
    local lib=$1 java=${JAVA_HOME:+$JAVA_HOME/bin/}java options=(-XX:+UseSerialGC) size
    shift
    if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
        size=$(stty size <&2 2>/dev/null) || size=
        size=${size#* }
        options+=("-Dcamelmpi.columns=$((${size:-0} > 0 ? size : 80))")
    fi
    exec "$java" "${options[@]}" -cp "$lib/*" io.github.camelmpi.cli.Main "$@"
}
