#!/usr/bin/env bash
# Installs an MPI of conda-forge's into the user's cache, unless it is there, and prints the path of its mpirun.
# Usage: conda-mpi.sh PACKAGE VERSION
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
# shellcheck source=../../bin/lib/setup.sh
. "$ROOT/bin/lib/setup.sh"

prefix=$(cache_dir)/conda-$1-$2
if [ ! -f "$prefix/complete" ]; then
    have micromamba || die "the tests on $1 $2 need micromamba on PATH"
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$1=$2" >&2
    touch "$prefix/complete"
fi
echo "$prefix/bin/mpirun"
