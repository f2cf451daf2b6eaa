#!/usr/bin/env bash
# Installs what a user without root takes from conda-forge, Open MPI and a JDK, into the given folder.
set -euo pipefail
command -v micromamba >/dev/null || { echo "this test needs micromamba on PATH" >&2 && exit 1; }
micromamba create -q -y -p "$1" -c conda-forge 'openmpi=5' 'openjdk>=22' >&2
