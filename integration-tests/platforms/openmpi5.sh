#!/usr/bin/env bash
# Installs conda-forge's Open MPI 5 into the user's cache, unless it is there, and prints the path of its mpirun.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
# shellcheck source=../../bin/lib/setup.sh
. "$ROOT/bin/lib/setup.sh"

prefix=$(cache_dir)/conda-openmpi-5
if [ ! -f "$prefix/complete" ]; then
    have micromamba || die "the tests on Open MPI 5 need micromamba on PATH"
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge 'openmpi=5' >&2
    touch "$prefix/complete"
fi
echo "$prefix/bin/mpirun"
