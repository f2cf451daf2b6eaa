#!/usr/bin/env bash
# Compiles the foreign transport, which needs a JDK 22 or newer, beside classes that were compiled for Java 17.
# Maven runs it: its toolchains can demand such a JDK, but cannot go on without one.
# Usage: foreign.sh SOURCES CLASSES CLASS_PATH     compiles, or says that it cannot
#        foreign.sh --jdk                          prints the JDK that it would use, if any
# CAMEL_MPI_FOREIGN_JDK names the JDK; "none" leaves the transport out.
set -euo pipefail

is_new_enough() {
    [ -x "$1/bin/javac" ] && grep -qsE '^JAVA_VERSION="(2[2-9]|[3-9][0-9])' "$1/release"
}

find_jdk() {
    local jdk on_path
    if [ -n "${CAMEL_MPI_FOREIGN_JDK:-}" ]; then
        [ "$CAMEL_MPI_FOREIGN_JDK" != none ] || return 0
        is_new_enough "$CAMEL_MPI_FOREIGN_JDK" || {
            echo "camel-mpi: CAMEL_MPI_FOREIGN_JDK=$CAMEL_MPI_FOREIGN_JDK is not a JDK 22 or newer" >&2
            exit 1
        }
        echo "$CAMEL_MPI_FOREIGN_JDK"
        return
    fi
    on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
    for jdk in "${JAVA_HOME:-}" "${on_path%/bin/javac}" "${CONDA_PREFIX:-}/lib/jvm" /usr/lib/jvm/* \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
        if is_new_enough "$jdk"; then
            echo "$jdk"
            return
        fi
    done
}

jdk=$(find_jdk)
if [ "$1" = --jdk ]; then
    echo "$jdk"
    exit
fi

sources=$1 classes=$2 class_path=$3
built=$classes/io/github/camelmpi/transport/foreign
if [ -z "$jdk" ]; then
    rm -rf "$built"
    echo "camel-mpi: no JDK 22 or newer was found, so this build lacks the foreign transport" \
        "and needs an Open MPI with Java bindings" >&2
    exit
fi
if [ -f "$built/ForeignTransport.class" ] &&
    [ -z "$(find "$sources" "$built"/../*.class -newer "$built/ForeignTransport.class")" ]; then
    exit
fi
rm -rf "$built"
find "$sources" -name '*.java' -exec "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 --release 22 -encoding UTF-8 \
    -g -proc:none -Xlint:all,-path,-classfile -cp "$class_path" -d "$classes" {} +
